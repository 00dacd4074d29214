<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_pilot_wizard_view_form" model="ir.ui.view">
        <field name="name">ai.pilot.wizard.form</field>
        <field name="model">ai.pilot.wizard</field>
        <field name="arch" type="xml">
            <form>
                <div class="alert alert-warning" role="alert" invisible="not warning"><field name="warning"/></div>
                <p class="text-muted">
                    Let a few people change a few kinds of records through AI, within their own access rights.
                    This pilot has no roles: AI presses no button, and deletes nothing.
                </p>
                <field name="installed" invisible="1"/>
                <group>
                    <group string="Who">
                        <field name="user_ids" widget="many2many_avatar_user" required="1" options="{'no_create': True}"/>
                        <field name="group_name"/>
                        <field name="write_mode" widget="radio"/>
                    </group>
                    <group string="May create and change">
                        <field name="contacts"/>
                        <field name="leads" invisible="'leads' not in installed"/>
                        <field name="quotations" invisible="'quotations' not in installed"/>
                        <field name="invoices" invisible="'invoices' not in installed"/>
                        <field name="products" invisible="'products' not in installed"/>
                        <field name="model_ids" widget="many2many_tags" options="{'no_create': True}"/>
                    </group>
                </group>
                <footer>
                    <button name="action_start" type="object" string="Start Pilot" class="btn-primary" data-hotkey="q"/>
                    <button special="cancel" string="Discard" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_ai_pilot_wizard" model="ir.actions.act_window">
        <field name="name">Start a Pilot</field>
        <field name="res_model">ai.pilot.wizard</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
    </record>
</odoo>
