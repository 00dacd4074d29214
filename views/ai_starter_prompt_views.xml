<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_starter_prompt_view_list" model="ir.ui.view">
        <field name="name">ai.starter.prompt.list</field>
        <field name="model">ai.starter.prompt</field>
        <field name="arch" type="xml">
            <tree editable="top" decoration-muted="model_name and not model_id">
                <field name="sequence" widget="handle"/>
                <field name="name"/>
                <field name="page"/>
                <field name="model_name" column_invisible="1"/>
                <field name="model_id" placeholder="Any model" options="{'no_create': True, 'no_open': True}"/>
                <field name="group_ids" widget="many2many_tags" placeholder="All AI users" options="{'no_create': True}"/>
                <field name="needs_write" optional="show"/>
            </tree>
        </field>
    </record>

    <record id="action_ai_starter_prompt" model="ir.actions.act_window">
        <field name="name">Starter Prompts</field>
        <field name="res_model">ai.starter.prompt</field>
        <field name="view_mode">tree</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Suggest what to ask</p>
            <p>An empty chat offers the first few prompts that fit the open page and the user's groups.</p>
        </field>
    </record>

    <menuitem id="menu_ai_starter_prompt" action="action_ai_starter_prompt" parent="menu_ai_behaviour" sequence="27"/>
</odoo>
