<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_grant_view_list" model="ir.ui.view">
        <field name="name">ai.grant.list</field>
        <field name="model">ai.grant</field>
        <field name="arch" type="xml">
            <tree create="0" decoration-muted="state == 'ended'">
                <field name="agent_id"/>
                <field name="change"/>
                <field name="task_ids" widget="many2many_tags" optional="show"/>
                <field name="records_today"/>
                <field name="daily_records"/>
                <field name="date_end"/>
                <field name="granted_by_id" widget="many2one_avatar_user" optional="show"/>
                <field name="state" widget="badge" decoration-success="state == 'active'" decoration-warning="state == 'suspended'"/>
            </tree>
        </field>
    </record>

    <record id="action_ai_grant_proposals" model="ir.actions.act_window">
        <field name="name">Changes</field>
        <field name="res_model">ai.pending.write</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="domain">[('grant_id', '=', active_id)]</field>
    </record>

    <record id="ai_grant_view_form" model="ir.ui.view">
        <field name="name">ai.grant.form</field>
        <field name="model">ai.grant</field>
        <field name="arch" type="xml">
            <form create="0" duplicate="0">
                <header invisible="not id">
                    <button name="action_resume" type="object" string="Resume" class="btn-primary" invisible="state != 'suspended'"/>
                    <button name="action_suspend" type="object" string="Suspend" invisible="state != 'active'"/>
                    <button name="action_archive" type="object" string="End" invisible="state == 'ended'"/>
                    <field name="state" widget="statusbar" statusbar_visible="active,ended"/>
                </header>
                <div class="alert alert-warning mb-2" role="alert" invisible="state != 'suspended'"><field name="suspension"/></div>
                <sheet>
                    <div class="oe_button_box" name="button_box" invisible="not id">
                        <button name="%(action_ai_grant_proposals)d" type="action" class="oe_stat_button" icon="fa-check-square-o">
                            <field name="records_today" widget="statinfo"/>
                        </button>
                    </div>
                    <field name="active" invisible="1"/>
                    <field name="tool" invisible="1"/>
                    <field name="model_id" invisible="1"/>
                    <field name="model_name" invisible="1"/>
                    <field name="operation" invisible="1"/>
                    <field name="names" invisible="1"/>
                    <h2><field name="change"/></h2>
                    <p class="text-muted">
                        Within these bounds, the change is applied without you. Delicate fields, e-mail, what cannot be previewed,
                        and runs that have read outside text always wait.
                    </p>
                    <group>
                        <group string="For">
                            <field name="agent_id" options="{'no_open': True}"/>
                            <field name="task_ids" widget="many2many_tags" required="1" domain="[('agent_id', '=', agent_id)]" options="{'no_create': True}"/>
                            <field name="granted_by_id" widget="many2one_avatar_user" invisible="not id"/>
                            <field name="date_end"/>
                        </group>
                        <group string="Bounds">
                            <field name="daily_records"/>
                            <field name="amount_field" widget="ai_gate_number_field" placeholder="No bound on amounts"/>
                            <field name="currency_id" invisible="1"/>
                            <field name="daily_amount" invisible="not amount_field and not daily_amount"/>
                            <label for="sample_percent"/>
                            <div class="o_row"><field name="sample_percent" class="oe_inline w-25"/><span class="flex-grow-1">% still wait for you</span></div>
                        </group>
                    </group>
                    <separator string="Condition"/>
                    <field name="condition" widget="domain" options="{'model': 'model_name'}"/>
                </sheet>
                <div class="oe_chatter">
                    <field name="message_follower_ids"/>
                    <field name="activity_ids"/>
                    <field name="message_ids"/>
                </div>
            </form>
        </field>
    </record>

    <record id="ai_grant_view_search" model="ir.ui.view">
        <field name="name">ai.grant.search</field>
        <field name="model">ai.grant</field>
        <field name="arch" type="xml">
            <search>
                <field name="agent_id"/>
                <field name="task_ids"/>
                <field name="names"/>
                <filter name="suspended" string="Suspended" domain="[('suspension', '!=', False)]"/>
                <separator/>
                <filter name="archived" string="Ended Early" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_grant" model="ir.actions.act_window">
        <field name="name">Grants</field>
        <field name="res_model">ai.grant</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No grants yet</p>
            <p>A grant lets an agent apply one kind of change by itself, within bounds. Make one from its Track Record.</p>
        </field>
    </record>

    <menuitem id="menu_ai_grant" action="action_ai_grant" parent="menu_ai_agents" sequence="60"/>
</odoo>
