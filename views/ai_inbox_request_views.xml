<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_inbox_request_view_list" model="ir.ui.view">
        <field name="name">ai.inbox.request.list</field>
        <field name="model">ai.inbox.request</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0" decoration-muted="state == 'cancelled'">
                <field name="create_date" string="Asked on"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="agent_id"/>
                <field name="channel"/>
                <field name="display_name" string="Where"/>
                <field name="cause" class="text-truncate text-nowrap" optional="show"/>
                <field name="state" optional="hide"/>
                <field name="outcome" widget="badge" decoration-success="outcome == 'done'" decoration-danger="outcome in ('failed', 'refused', 'unapplied')"
                       decoration-warning="outcome in ('waiting', 'partly', 'stale', 'expired')" decoration-info="outcome in ('queued', 'running')"/>
            </tree>
        </field>
    </record>

    <record id="ai_inbox_request_view_kanban" model="ir.ui.view">
        <field name="name">ai.inbox.request.kanban</field>
        <field name="model">ai.inbox.request</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" create="0" records_draggable="0">
                <templates>
                    <t t-name="kanban-box">
                        <div class="oe_kanban_global_click">
                            <div class="d-flex justify-content-between align-items-start gap-2">
                                <strong><field name="display_name"/></strong>
                                <field name="outcome" widget="badge" decoration-success="outcome == 'done'" decoration-danger="outcome in ('failed', 'refused', 'unapplied')"
                                       decoration-warning="outcome in ('waiting', 'partly', 'stale', 'expired')" decoration-info="outcome in ('queued', 'running')"/>
                            </div>
                            <div class="text-truncate"><field name="cause"/></div>
                            <div class="d-flex justify-content-between gap-2 mt-1 text-muted">
                                <field name="user_id"/>
                                <field name="create_date"/>
                            </div>
                        </div>
                    </t>
                </templates>
            </kanban>
        </field>
    </record>

    <record id="ai_inbox_request_view_form" model="ir.ui.view">
        <field name="name">ai.inbox.request.form</field>
        <field name="model">ai.inbox.request</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <header>
                    <button name="action_open_record" type="object" string="Open Record" invisible="channel == 'discuss'"/>
                    <field name="state" invisible="1"/>
                    <field name="outcome" widget="statusbar" statusbar_visible="queued,running,done"/>
                </header>
                <div class="alert alert-warning mb-2" role="alert" invisible="not cause"><field name="cause"/></div>
                <sheet>
                    <widget name="ai_gate_live"/>
                    <div class="oe_title">
                        <h1><field name="display_name"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="user_id" widget="many2one_avatar_user"/>
                            <field name="agent_id"/>
                            <field name="run_id" invisible="not run_id"/>
                        </group>
                        <group>
                            <field name="create_date" string="Asked on"/>
                            <field name="channel"/>
                            <field name="scope" invisible="not scope"/>
                        </group>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_inbox_request_view_search" model="ir.ui.view">
        <field name="name">ai.inbox.request.search</field>
        <field name="model">ai.inbox.request</field>
        <field name="arch" type="xml">
            <search>
                <field name="agent_id"/>
                <field name="user_id"/>
                <filter name="open" string="In Progress" domain="[('state', 'in', ('queued', 'running', 'waiting'))]"/>
                <filter name="failed" string="Failed" domain="[('state', '=', 'failed')]"/>
                <filter name="unapplied" string="Change Not Applied" domain="[('state', '=', 'done'), ('outcome', 'not in', ('done', 'waiting'))]"/>
                <filter name="refused" string="Refused" domain="[('state', '=', 'refused')]"/>
                <separator/>
                <filter name="asked_on" string="Asked on" date="create_date"/>
                <group expand="0" string="Group By">
                    <filter name="by_agent_id" string="Agent" context="{'group_by': 'agent_id'}"/>
                    <filter name="by_user_id" string="Asked by" context="{'group_by': 'user_id'}"/>
                    <filter name="by_channel" string="Channel" context="{'group_by': 'channel'}"/>
                    <filter name="by_state" string="Status" context="{'group_by': 'state'}"/>
                    <filter name="by_outcome" string="Outcome" context="{'group_by': 'outcome'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_inbox_request" model="ir.actions.act_window">
        <field name="name">Inbox</field>
        <field name="res_model">ai.inbox.request</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">Nobody has asked an agent yet</p>
            <p>
                People reach an agent by a Discuss message, a mention in a chatter, or an activity. The channel rules on
                its form say who may.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_inbox_request" action="action_ai_inbox_request" parent="menu_ai_agents" sequence="40"/>
</odoo>
