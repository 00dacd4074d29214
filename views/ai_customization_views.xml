<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_customization_view_list" model="ir.ui.view">
        <field name="name">ai.customization.list</field>
        <field name="model">ai.customization</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0" decoration-muted="state == 'undone'">
                <header>
                    <button name="%(action_ai_customization_import)d" type="action" string="Import" display="always" groups="base.group_system"/>
                    <button name="action_export" type="object" string="Export to File" display="always" groups="base.group_system"/>
                </header>
                <field name="create_date" string="Made on"/>
                <field name="name"/>
                <field name="kind" optional="hide"/>
                <field name="model_name" optional="show"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="state" widget="badge" decoration-success="state == 'applied'"/>
            </tree>
        </field>
    </record>

    <record id="ai_customization_view_form" model="ir.ui.view">
        <field name="name">ai.customization.form</field>
        <field name="model">ai.customization</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <header>
                    <button name="action_undo" type="object" string="Undo" invisible="state != 'applied'" groups="base.group_system"/>
                    <button name="action_export" type="object" string="Export to File" invisible="state != 'applied'" groups="base.group_system"/>
                    <field name="state" widget="statusbar" statusbar_visible="applied"/>
                </header>
                <sheet>
                    <div class="oe_title">
                        <h1><field name="name"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="user_id" widget="many2one_avatar_user"/>
                            <field name="create_date" string="Made on"/>
                            <field name="proposal_id" invisible="not proposal_id" groups="ai_gate.group_ai_admin"/>
                        </group>
                        <group>
                            <field name="undone_by_id" widget="many2one_avatar_user" invisible="not undone_by_id"/>
                            <field name="undone_at" invisible="not undone_at"/>
                        </group>
                    </group>
                    <separator string="What Changed"/>
                    <field name="preview" widget="ai_gate_preview" class="d-block"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_customization_view_search" model="ir.ui.view">
        <field name="name">ai.customization.search</field>
        <field name="model">ai.customization</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="model_name"/>
                <field name="user_id"/>
                <filter name="applied" string="Applied" domain="[('state', '=', 'applied')]"/>
                <filter name="undone" string="Undone" domain="[('state', '=', 'undone')]"/>
                <group expand="0" string="Group By">
                    <filter name="by_model_name" string="Model" context="{'group_by': 'model_name'}"/>
                    <filter name="by_kind" string="Kind" context="{'group_by': 'kind'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_customization" model="ir.actions.act_window">
        <field name="name">Customizations</field>
        <field name="res_model">ai.customization</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">Nothing is customized yet</p>
            <p>
                With the capability Customize on, ask the assistant for a field, a change to a view or a new model. Each
                shows here, to undo or to export to another database.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_customization" action="action_ai_customization" parent="menu_ai_configuration" sequence="27"/>
</odoo>
