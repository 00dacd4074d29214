<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_task_view_list" model="ir.ui.view">
        <field name="name">ai.task.list</field>
        <field name="model">ai.task</field>
        <field name="arch" type="xml">
            <tree decoration-muted="paused">
                <field name="scheduled" column_invisible="1"/>
                <field name="name"/>
                <field name="agent_id"/>
                <field name="supervisor_id" widget="many2one_avatar_user" optional="show"/>
                <field name="write_mode" optional="show"/>
                <field name="next_run" invisible="not scheduled or paused"/>
                <field name="outcomes" string="Work Items" widget="ai_gate_progress"/>
                <field name="paused" optional="show"/>
                <field name="last_outcome" widget="badge" decoration-success="last_outcome == 'done'" decoration-danger="last_outcome in ('failed', 'unapplied')"
                       decoration-warning="last_outcome in ('waiting', 'partly', 'stale', 'expired')" decoration-info="last_outcome in ('queued', 'running')"/>
            </tree>
        </field>
    </record>

    <record id="action_ai_task_runs" model="ir.actions.act_window">
        <field name="name">Runs</field>
        <field name="res_model">ai.run</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="domain">[('task_id', '=', active_id)]</field>
    </record>

    <record id="action_ai_task_items" model="ir.actions.act_window">
        <field name="name">Work Items</field>
        <field name="res_model">ai.work.item</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="domain">[('task_id', '=', active_id)]</field>
    </record>

    <record id="action_ai_task_proposals" model="ir.actions.act_window">
        <field name="name">Proposals</field>
        <field name="res_model">ai.pending.write</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="domain">[('task_id', '=', active_id)]</field>
        <field name="context">{'search_default_pending': 1}</field>
    </record>

    <record id="ai_task_view_kanban" model="ir.ui.view">
        <field name="name">ai.task.kanban</field>
        <field name="model">ai.task</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" quick_create="0" records_draggable="0">
                <field name="paused"/>
                <templates>
                    <t t-name="kanban-box">
                        <div class="oe_kanban_global_click">
                            <div class="d-flex justify-content-between align-items-start gap-2">
                                <strong><field name="name"/></strong>
                                <field name="last_outcome" widget="badge" decoration-success="last_outcome == 'done'" decoration-danger="last_outcome in ('failed', 'unapplied')"
                                       decoration-warning="last_outcome in ('waiting', 'partly', 'stale', 'expired')" decoration-info="last_outcome in ('queued', 'running')"/>
                            </div>
                            <field name="outcomes" widget="ai_gate_progress" class="d-block mt-1"/>
                            <div class="d-flex justify-content-between gap-2 mt-1 text-muted">
                                <field name="agent_id"/>
                                <span t-if="record.paused.raw_value">Paused</span>
                            </div>
                        </div>
                    </t>
                </templates>
            </kanban>
        </field>
    </record>

    <record id="ai_task_view_form" model="ir.ui.view">
        <field name="name">ai.task.form</field>
        <field name="model">ai.task</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <field name="busy" invisible="1"/>
                    <field name="last_state" invisible="1"/>
                    <field name="paused" invisible="1"/>
                    <field name="failed_count" invisible="1"/>
                    <button name="action_run_now" type="object" string="Run Now" class="btn-primary"
                            invisible="paused or not active or last_state in ('queued', 'running', 'waiting')"/>
                    <button name="action_rehearse" type="object" string="Rehearse" invisible="not active"
                            help="See what it would do with real records. Nothing is changed."/>
                    <button name="action_resume" type="object" string="Resume" class="btn-primary" invisible="not paused and not rests_until"/>
                    <button name="action_retry_failed" type="object" string="Retry Failed Items" invisible="not failed_count"/>
                    <button name="action_pause" type="object" string="Pause" invisible="not id or paused or not active"/>
                    <button name="action_stop" type="object" string="Stop" invisible="not busy"
                            confirm="This cancels the task's runs and work items, and withdraws their proposals. Applied changes stay."/>
                </header>
                <div class="alert alert-danger mb-2" role="alert" invisible="not pause_reason"><field name="pause_reason"/></div>
                <div class="alert alert-warning mb-2" role="alert" invisible="not rests_until or paused">
                    A daily cap is reached. Work items stay queued until <field name="rests_until" class="oe_inline"/>, or until you resume.
                </div>
                <div class="alert alert-warning mb-2" role="alert" invisible="not warning"><field name="warning"/></div>
                <sheet>
                    <widget name="ai_gate_live" while="busy"/>
                    <div class="oe_button_box" name="button_box">
                        <button name="%(action_ai_task_proposals)d" type="action" class="oe_stat_button" icon="fa-check-square-o">
                            <field name="pending_count" widget="statinfo"/>
                        </button>
                        <button name="%(action_ai_task_items)d" type="action" class="oe_stat_button" icon="fa-list-ul" string="Work Items"/>
                        <button name="%(action_ai_task_runs)d" type="action" class="oe_stat_button" icon="fa-history" string="Runs"/>
                        <button name="%(action_ai_task_rehearsals)d" type="action" class="oe_stat_button" icon="fa-flask" string="Rehearsals"/>
                    </div>
                    <field name="active" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <widget name="web_ribbon" title="Paused" bg_color="text-bg-warning" invisible="not active or not paused"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Triage new leads"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="agent_id" options="{'no_create': True}"/>
                            <field name="supervisor_id" widget="many2one_avatar_user"/>
                            <field name="write_mode"/>
                            <field name="trusts_outside_text" invisible="write_mode == 'confirm'"/>
                            <label for="deadline_hours"/>
                            <div class="o_row"><field name="deadline_hours" widget="float_time" class="oe_inline"/><span class="flex-grow-1">hours after it starts</span></div>
                            <field name="max_steps" invisible="model_id"/>
                            <field name="sample_size"/>
                        </group>
                        <group>
                            <field name="scheduled" widget="boolean_toggle" options="{'autosave': False}"/>
                            <label for="interval_number" invisible="not scheduled"/>
                            <div class="o_row" invisible="not scheduled">
                                <field name="interval_number" invisible="interval_type == 'weekdays'"/>
                                <field name="interval_type"/>
                            </div>
                            <field name="next_run" invisible="not scheduled" required="scheduled"/>
                            <label for="last_run_id" invisible="not last_state"/>
                            <div class="d-flex gap-2" invisible="not last_state">
                                <field name="last_run_id" class="w-auto"/>
                                <field name="last_outcome" class="w-auto" widget="badge" decoration-success="last_outcome == 'done'" decoration-danger="last_outcome in ('failed', 'unapplied')"
                       decoration-warning="last_outcome in ('waiting', 'partly', 'stale', 'expired')" decoration-info="last_outcome in ('queued', 'running')"/>
                            </div>
                        </group>
                    </group>
                    <group string="Filled Field" invisible="not model_id and not context.get('ai_gate_filled_field')">
                        <group groups="ai_gate.group_ai_admin">
                            <field name="model_id" required="context.get('ai_gate_filled_field')" options="{'no_create': True, 'no_open': True}"/>
                            <field name="field_id" required="model_id" options="{'no_create': True, 'no_open': True}"
                                   domain="[('model_id', '=', model_id), ('store', '=', True), ('readonly', '=', False)]"/>
                            <field name="input_field_ids" widget="many2many_tags" domain="[('model_id', '=', model_id)]" options="{'no_create': True}"/>
                            <field name="reads_chatter"/>
                        </group>
                        <group groups="ai_gate.group_ai_admin">
                            <field name="on_create" string="On Create"/>
                            <field name="on_change" string="On Change" help="When one of the fields that it is filled from changes."/>
                            <field name="in_each_language"/>
                        </group>
                        <group groups="!ai_gate.group_ai_admin">
                            <field name="model_id" readonly="1" options="{'no_open': True}"/>
                            <field name="field_id" readonly="1" options="{'no_open': True}"/>
                        </group>
                    </group>
                    <field name="outcomes" widget="ai_gate_progress" class="d-block" options="{'legend': True}"/>
                    <separator string="Instruction"/>
                    <field name="instruction" placeholder="e.g. Go through the leads that are still new, one by one."/>
                    <separator string="For Each Record" invisible="model_id"/>
                    <field name="item_instruction" invisible="model_id" placeholder="What to do with each record that is queued. Empty means the instruction above."/>
                </sheet>
                <div class="oe_chatter">
                    <field name="message_follower_ids"/>
                    <field name="activity_ids"/>
                    <field name="message_ids"/>
                </div>
            </form>
        </field>
    </record>

    <record id="ai_task_view_search" model="ir.ui.view">
        <field name="name">ai.task.search</field>
        <field name="model">ai.task</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="agent_id"/>
                <filter name="mine" string="Supervised by Me" domain="[('supervisor_id', '=', uid)]" groups="ai_gate.group_ai_admin"/>
                <separator/>
                <filter name="scheduled" string="Scheduled" domain="[('scheduled', '=', True)]"/>
                <filter name="paused" string="Paused" domain="[('paused', '=', True)]"/>
                <separator/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
                <group expand="0" string="Group By">
                    <filter name="by_agent_id" string="Agent" context="{'group_by': 'agent_id'}"/>
                    <filter name="by_write_mode" string="Write Mode" context="{'group_by': 'write_mode'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_task" model="ir.actions.act_window">
        <field name="name">Tasks</field>
        <field name="res_model">ai.task</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Give an agent a standing task</p>
            <p>
                Such as “every morning, go through the new leads one by one”. The agent works with its own user's
                rights, and its supervisor approves the changes.
            </p>
        </field>
    </record>

    <record id="action_ai_filled_field" model="ir.actions.act_window">
        <field name="name">Filled Fields</field>
        <field name="res_model">ai.task</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="domain">[('field_id', '!=', False)]</field>
        <field name="context">{'ai_gate_filled_field': True}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Say in words how a field is filled</p>
            <p>Such as a lead's tags, or a product's description in each language. What a person has typed is never overwritten.</p>
        </field>
    </record>

    <menuitem id="menu_ai_task" action="action_ai_task" parent="menu_ai_agents" sequence="20"/>
    <menuitem id="menu_ai_filled_field" action="action_ai_filled_field" parent="menu_ai_agents" sequence="25" groups="group_ai_admin"/>
</odoo>
