<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_agent_account_view_form" model="ir.ui.view">
        <field name="name">ai.agent.account.form</field>
        <field name="model">ai.agent.account</field>
        <field name="arch" type="xml">
            <form>
                <p class="text-muted">
                    This makes an account that nobody can log in to. The agent then works unattended with that account's
                    rights, through its tasks and channel rules, and leaves the chat panel.
                </p>
                <group>
                    <field name="agent_id" invisible="1"/>
                    <field name="supervisor_id" widget="many2one_avatar_user" options="{'no_create': True}"/>
                    <field name="group_ids" widget="many2many_tags" placeholder="e.g. Sales / User: All Documents" options="{'no_create': True}"/>
                    <field name="company_ids" widget="many2many_tags" groups="base.group_multi_company" options="{'no_create': True}"/>
                    <field name="email"/>
                </group>
                <footer>
                    <button name="action_create" type="object" string="Create User" class="btn-primary" data-hotkey="q"/>
                    <button special="cancel" string="Discard" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_ai_agent_account" model="ir.actions.act_window">
        <field name="name">Give It Its Own User</field>
        <field name="res_model">ai.agent.account</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
        <field name="context">{'default_agent_id': active_id}</field>
    </record>
</odoo>
