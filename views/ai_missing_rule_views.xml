<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_missing_rule_view_list" model="ir.ui.view">
        <field name="name">ai.missing.rule.list</field>
        <field name="model">ai.missing.rule</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0">
                <header>
                    <button name="action_add" type="object" string="Add Rules" class="btn-primary"/>
                </header>
                <field name="model_id"/>
                <field name="field_id" optional="show"/>
                <field name="technical_name" optional="show"/>
                <field name="operation"/>
                <field name="kwarg_names" optional="show"/>
                <field name="reaches"/>
                <field name="condition"/>
                <field name="group_id"/>
                <field name="people" optional="show"/>
                <field name="refusals" sum="Refusals"/>
                <field name="last_date" optional="show"/>
                <button name="action_add" type="object" string="Add Rule" icon="fa-plus"/>
            </tree>
        </field>
    </record>

    <record id="ai_missing_rule_view_search" model="ir.ui.view">
        <field name="name">ai.missing.rule.search</field>
        <field name="model">ai.missing.rule</field>
        <field name="arch" type="xml">
            <search>
                <field name="model_id"/>
                <field name="technical_name"/>
                <filter name="crossing" string="Changes a Second Model" domain="[('reaches', '!=', False)]"/>
                <filter name="actions" string="Actions" domain="[('operation', '=', 'action')]"/>
                <group expand="0" string="Group By">
                    <filter name="by_model_id" string="Model" context="{'group_by': 'model_id'}"/>
                    <filter name="by_group_id" string="Group" context="{'group_by': 'group_id'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_missing_rule" model="ir.actions.act_window">
        <field name="name">Missing Rules</field>
        <field name="res_model">ai.missing.rule</field>
        <field name="view_mode">tree</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No rule is missing</p>
            <p>
                When a request is refused only for lack of an allow, that allow shows here for 30 days, and one click
                adds it.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_missing_rule" action="action_ai_missing_rule" parent="menu_ai_monitoring" sequence="50" groups="group_ai_admin"/>
</odoo>
