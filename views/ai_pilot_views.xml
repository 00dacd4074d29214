<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_pilot_view_list" model="ir.ui.view">
        <field name="name">ai.pilot.list</field>
        <field name="model">ai.pilot</field>
        <field name="arch" type="xml">
            <tree decoration-muted="state == 'ended'">
                <header>
                    <button name="%(action_ai_pilot_wizard)d" type="action" string="Start Without Roles" display="always" groups="base.group_system"/>
                </header>
                <field name="name" class="fw-bold"/>
                <field name="user_ids" widget="many2many_avatar_user"/>
                <field name="role_ids" widget="many2many_tags"/>
                <field name="started_at" optional="show"/>
                <field name="ended_at" optional="hide"/>
                <field name="proposal_count" optional="show"/>
                <field name="refusal_count" optional="show"/>
                <field name="state" widget="badge" decoration-success="state == 'running'" decoration-info="state == 'draft'"/>
            </tree>
        </field>
    </record>

    <record id="ai_pilot_view_form" model="ir.ui.view">
        <field name="name">ai.pilot.form</field>
        <field name="model">ai.pilot</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_start" type="object" string="Start Pilot" class="btn-primary" data-hotkey="q"
                            invisible="state != 'draft'" groups="base.group_system"/>
                    <button name="action_start" type="object" string="Start Again" invisible="state != 'ended'" groups="base.group_system"/>
                    <button name="action_end" type="object" string="End Pilot" invisible="state != 'running'" groups="base.group_system"
                            confirm="Its people lose all that the pilot gave them. Changes that were applied stay."/>
                    <field name="state" widget="statusbar"/>
                </header>
                <div class="alert alert-warning mb-2" role="alert" invisible="not warning"><field name="warning"/></div>
                <sheet>
                    <div class="oe_button_box" name="button_box">
                        <button name="action_view_proposals" type="object" class="oe_stat_button" icon="fa-check-square-o" invisible="state == 'draft'">
                            <field name="proposal_count" widget="statinfo"/>
                        </button>
                        <button name="action_view_refusals" type="object" class="oe_stat_button" icon="fa-ban" invisible="state == 'draft'">
                            <field name="refusal_count" widget="statinfo"/>
                        </button>
                        <button name="action_view_missing_rules" type="object" class="oe_stat_button" icon="fa-puzzle-piece" invisible="state != 'running'">
                            <field name="missing_rule_count" widget="statinfo"/>
                        </button>
                        <button name="action_view_report" type="object" class="oe_stat_button" icon="fa-bar-chart" string="Report" invisible="state == 'draft'"/>
                        <button name="action_view_rules" type="object" class="oe_stat_button" icon="fa-shield" string="Rules" invisible="state != 'running'"/>
                        <button name="action_view_actions" type="object" class="oe_stat_button" icon="fa-hand-pointer-o" string="Actions" invisible="state != 'running'"/>
                    </div>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Sales Desk"/></h1>
                    </div>
                    <field name="available_role_ids" invisible="1"/>
                    <group>
                        <group>
                            <field name="user_ids" widget="many2many_avatar_user" domain="[('share', '=', False), ('active', '=', True)]"
                                   options="{'no_create': True}" placeholder="Who takes part"/>
                            <field name="role_capability_ids" widget="many2many_tags" invisible="not role_capability_ids"/>
                            <field name="group_id" options="{'no_open': True}" invisible="not group_id"/>
                            <field name="started_at" invisible="not started_at"/>
                            <field name="ended_at" invisible="not ended_at"/>
                        </group>
                        <group>
                            <field name="role_ids" widget="many2many_checkboxes" domain="[('id', 'in', available_role_ids)]"/>
                        </group>
                    </group>
                    <p class="text-muted" invisible="role_ids or state != 'draft'">Tick a role to see what it opens.</p>
                    <p class="text-muted" invisible="role_ids or state != 'running'">This pilot has no roles. What it opens is under Rules and Actions.</p>
                    <notebook invisible="not role_ids">
                        <page name="records" string="AI may work on">
                            <field name="role_rule_ids">
                                <tree limit="80">
                                    <field name="role_id"/>
                                    <field name="name"/>
                                    <field name="perm_create"/>
                                    <field name="perm_write"/>
                                    <field name="perm_delete"/>
                                </tree>
                            </field>
                        </page>
                        <page name="buttons" string="AI may press" invisible="not role_action_ids">
                            <field name="role_action_ids">
                                <tree limit="80">
                                    <field name="role_id"/>
                                    <field name="name"/>
                                </tree>
                            </field>
                        </page>
                        <page name="reading" string="AI may read" invisible="not role_read_model_ids">
                            <field name="role_read_model_ids" widget="many2many_tags"/>
                        </page>
                    </notebook>
                </sheet>
                <div class="oe_chatter">
                    <field name="message_follower_ids"/>
                    <field name="message_ids"/>
                </div>
            </form>
        </field>
    </record>

    <record id="ai_pilot_view_search" model="ir.ui.view">
        <field name="name">ai.pilot.search</field>
        <field name="model">ai.pilot</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="user_ids"/>
                <field name="role_ids"/>
                <filter name="draft" string="Draft" domain="[('state', '=', 'draft')]"/>
                <filter name="running" string="Running" domain="[('state', '=', 'running')]"/>
                <filter name="ended" string="Ended" domain="[('state', '=', 'ended')]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_pilot" model="ir.actions.act_window">
        <field name="name">Pilots</field>
        <field name="res_model">ai.pilot</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Let a few people work through AI</p>
            <p>Choose the people and tick their roles. Watch what they propose, and end the pilot whenever you like.</p>
        </field>
    </record>

    <record id="action_ai_pilot_new" model="ir.actions.act_window">
        <field name="name">Start a Pilot</field>
        <field name="res_model">ai.pilot</field>
        <field name="view_mode">form</field>
    </record>

    <menuitem id="menu_ai_pilot" action="action_ai_pilot" parent="menu_ai_monitoring" sequence="45" groups="group_ai_admin"/>
    <menuitem id="menu_ai_pilot_wizard" action="action_ai_pilot_new" parent="menu_ai_configuration" sequence="25" groups="base.group_system"/>
</odoo>
