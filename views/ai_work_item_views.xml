<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_work_item_view_list" model="ir.ui.view">
        <field name="name">ai.work.item.list</field>
        <field name="model">ai.work.item</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0" decoration-muted="state == 'cancelled'">
                <header>
                    <button name="action_retry" type="object" string="Retry"/>
                    <button name="action_cancel" type="object" string="Stop"/>
                </header>
                <field name="create_date" string="Queued on"/>
                <field name="display_name" string="Record"/>
                <field name="task_id"/>
                <field name="answer" class="text-truncate text-nowrap" optional="show"/>
                <field name="cause" class="text-truncate text-nowrap" optional="show"/>
                <field name="changes" string="Changes" optional="show" sum="Changes applied"/>
                <field name="refusals" string="Refused" optional="show" sum="Refused calls"/>
                <field name="state" optional="hide"/>
                <field name="outcome" widget="badge" decoration-success="outcome == 'done'" decoration-danger="outcome in ('failed', 'unapplied')"
                       decoration-warning="outcome in ('waiting', 'partly', 'stale', 'expired')" decoration-info="outcome in ('queued', 'running')"/>
            </tree>
        </field>
    </record>

    <record id="ai_work_item_view_kanban" model="ir.ui.view">
        <field name="name">ai.work.item.kanban</field>
        <field name="model">ai.work.item</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" create="0" records_draggable="0">
                <templates>
                    <t t-name="kanban-box">
                        <div class="oe_kanban_global_click">
                            <div class="d-flex justify-content-between align-items-start gap-2">
                                <strong><field name="display_name"/></strong>
                                <field name="outcome" widget="badge" decoration-success="outcome == 'done'" decoration-danger="outcome in ('failed', 'unapplied')"
                                       decoration-warning="outcome in ('waiting', 'partly', 'stale', 'expired')" decoration-info="outcome in ('queued', 'running')"/>
                            </div>
                            <div class="text-truncate"><field name="cause"/><field name="answer"/></div>
                            <div class="d-flex justify-content-between gap-2 mt-1 text-muted">
                                <field name="task_id"/>
                                <field name="create_date"/>
                            </div>
                        </div>
                    </t>
                </templates>
            </kanban>
        </field>
    </record>

    <record id="ai_work_item_view_form" model="ir.ui.view">
        <field name="name">ai.work.item.form</field>
        <field name="model">ai.work.item</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <header>
                    <button name="action_retry" type="object" string="Retry" class="btn-primary" invisible="state not in ('failed', 'cancelled')"/>
                    <button name="action_open_record" type="object" string="Open Record"/>
                    <button name="action_save_as_scenario" type="object" string="Save as Scenario" invisible="state != 'done'" groups="ai_gate.group_ai_admin"/>
                    <button name="action_cancel" type="object" string="Stop" invisible="state not in ('queued', 'running', 'waiting')"/>
                    <field name="state" invisible="1"/>
                    <field name="outcome" widget="statusbar" statusbar_visible="queued,running,done"/>
                </header>
                <div class="alert alert-danger mb-2" role="alert" invisible="not cause"><field name="cause"/></div>
                <div class="alert alert-warning mb-2" role="alert" invisible="not warning"><field name="warning"/></div>
                <sheet>
                    <widget name="ai_gate_live"/>
                    <div class="oe_button_box" name="button_box">
                        <button name="action_view_proposals" type="object" class="oe_stat_button" icon="fa-check-square-o" string="Proposals"/>
                    </div>
                    <div class="oe_title">
                        <h1><field name="display_name"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="task_id"/>
                            <field name="run_id" invisible="not run_id"/>
                            <field name="parent_id" invisible="not parent_id"/>
                            <field name="create_uid" string="Queued by" widget="many2one_avatar_user" invisible="parent_id"/>
                        </group>
                        <group>
                            <field name="create_date" string="Queued on"/>
                            <field name="deadline" invisible="state not in ('queued', 'running', 'waiting')"/>
                            <field name="changes"/>
                            <field name="refusals"/>
                        </group>
                    </group>
                    <separator string="Report" invisible="not answer"/>
                    <field name="answer" invisible="not answer"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_work_item_view_search" model="ir.ui.view">
        <field name="name">ai.work.item.search</field>
        <field name="model">ai.work.item</field>
        <field name="arch" type="xml">
            <search>
                <field name="task_id"/>
                <field name="res_id"/>
                <field name="cause"/>
                <filter name="in_progress" string="In Progress" domain="[('state', 'in', ('queued', 'running'))]"/>
                <filter name="waiting" string="Waiting for Confirmation" domain="[('outcome', '=', 'waiting')]"/>
                <filter name="failed" string="Failed" domain="[('state', '=', 'failed')]"/>
                <filter name="unapplied" string="Change Not Applied" domain="[('state', '=', 'done'), ('outcome', 'not in', ('done', 'waiting'))]"/>
                <separator/>
                <filter name="refused" string="With Refused Calls" domain="[('refusals', '>', 0)]"/>
                <filter name="unchanged" string="Done Without a Change" domain="[('state', '=', 'done'), ('changes', '=', 0)]"/>
                <separator/>
                <filter name="queued_on" string="Queued on" date="create_date"/>
                <group expand="0" string="Group By">
                    <filter name="by_task_id" string="Task" context="{'group_by': 'task_id'}"/>
                    <filter name="by_state" string="Status" context="{'group_by': 'state'}"/>
                    <filter name="by_outcome" string="Outcome" context="{'group_by': 'outcome'}"/>
                    <filter name="by_cause" string="Cause of Failure" context="{'group_by': 'cause'}"/>
                    <filter name="by_parent_id" string="Queued by" context="{'group_by': 'parent_id'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_work_item" model="ir.actions.act_window">
        <field name="name">Work Items</field>
        <field name="res_model">ai.work.item</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No work items yet</p>
            <p>
                A task, an automation rule or a list action queues records for an agent. Each gets a run of its own, and
                shows here with how it ended.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_work_item" action="action_ai_work_item" parent="menu_ai_agents" sequence="30"/>
</odoo>
