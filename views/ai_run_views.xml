<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_run_view_list" model="ir.ui.view">
        <field name="name">ai.run.list</field>
        <field name="model">ai.run</field>
        <field name="arch" type="xml">
            <tree class="o_ai_crowded" create="0" edit="0" delete="0" decoration-muted="state == 'cancelled'">
                <header>
                    <button name="action_cancel" type="object" string="Stop"/>
                </header>
                <field name="create_date" string="Started on"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="request" class="text-truncate text-nowrap"/>
                <field name="agent_id" optional="show"/>
                <field name="place" optional="show"/>
                <field name="task_id" optional="hide"/>
                <field name="model" optional="hide"/>
                <field name="company_id" optional="hide" groups="base.group_multi_company"/>
                <field name="steps" optional="hide" sum="Model calls"/>
                <field name="tool_calls" optional="show" sum="Tool calls"/>
                <field name="input_tokens" optional="show" sum="Input tokens"/>
                <field name="output_tokens" optional="show" sum="Output tokens"/>
                <field name="cost" optional="show" sum="Cost"/>
                <field name="seconds" optional="hide"/>
                <field name="error_code" optional="hide"/>
                <field name="state" widget="badge" decoration-success="state == 'done'" decoration-danger="state == 'failed'"
                       decoration-warning="state == 'waiting'" decoration-info="state in ('queued', 'running')"/>
            </tree>
        </field>
    </record>

    <record id="ai_run_view_kanban" model="ir.ui.view">
        <field name="name">ai.run.kanban</field>
        <field name="model">ai.run</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" create="0" records_draggable="0">
                <templates>
                    <t t-name="kanban-box">
                        <div class="oe_kanban_global_click">
                            <div class="d-flex justify-content-between align-items-start gap-2">
                                <strong><field name="user_id"/></strong>
                                <field name="state" widget="badge" decoration-success="state == 'done'" decoration-danger="state == 'failed'"
                                       decoration-warning="state == 'waiting'" decoration-info="state in ('queued', 'running')"/>
                            </div>
                            <div class="text-truncate"><field name="request"/></div>
                            <div class="d-flex justify-content-between gap-2 mt-1 text-muted">
                                <field name="place"/>
                                <field name="create_date"/>
                            </div>
                        </div>
                    </t>
                </templates>
            </kanban>
        </field>
    </record>

    <record id="ai_run_view_form" model="ir.ui.view">
        <field name="name">ai.run.form</field>
        <field name="model">ai.run</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <header>
                    <button name="action_cancel" type="object" string="Stop" invisible="state not in ('queued', 'running', 'waiting')"/>
                    <field name="place" invisible="1"/>
                    <button name="action_save_as_scenario" type="object" string="Save as Scenario" groups="ai_gate.group_ai_admin"
                            invisible="state in ('queued', 'running') or place not in ('chat', 'task', 'item') or (place == 'chat' and not request)"/>
                    <field name="state" widget="statusbar" statusbar_visible="queued,running,done"/>
                </header>
                <div class="alert alert-danger mb-2" role="alert" invisible="not cause or request"><field name="cause"/></div>
                <sheet>
                    <widget name="ai_gate_live"/>
                    <div class="oe_title">
                        <h1><field name="display_name"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="user_id" widget="many2one_avatar_user"/>
                            <field name="company_id" groups="base.group_multi_company" options="{'no_open': True}"/>
                            <field name="agent_id" options="{'no_open': True}"/>
                            <field name="requester_id" widget="many2one_avatar_user" invisible="not requester_id"/>
                            <field name="task_id" invisible="not task_id"/>
                            <field name="item_id" invisible="not item_id"/>
                            <field name="delegate_id" invisible="not delegate_id" options="{'no_open': True}"/>
                            <field name="parent_id" string="Handed Over by" invisible="not delegate_id"/>
                            <field name="subtask_ids" widget="many2many_tags" readonly="1" invisible="not subtask_ids"/>
                            <field name="rehearsal_id" invisible="not rehearsal_id"/>
                            <field name="inbox_id" invisible="not inbox_id"/>
                            <field name="provider_id" groups="ai_gate.group_ai_admin"/>
                            <field name="model"/>
                            <field name="failed_provider_id" invisible="not failed_provider_id" groups="ai_gate.group_ai_admin"/>
                            <field name="outage_code" invisible="not outage_code"/>
                            <field name="create_date" string="Started on"/>
                            <field name="ended_at" invisible="not ended_at"/>
                        </group>
                        <group>
                            <field name="error_code" invisible="not error_code"/>
                            <field name="steps"/>
                            <field name="tool_calls"/>
                            <field name="input_tokens"/>
                            <field name="output_tokens"/>
                            <field name="cost"/>
                            <field name="seconds"/>
                            <field name="tainted" invisible="not tainted"/>
                        </group>
                    </group>
                    <field name="request" invisible="1"/>
                    <notebook invisible="not request">
                        <page name="steps" string="Steps">
                            <field name="progress" widget="ai_gate_run_steps" class="d-block"/>
                        </page>
                        <page name="transcript" string="Transcript">
                            <field name="transcript"/>
                        </page>
                    </notebook>
                    <p class="text-muted" invisible="request">
                        <i class="fa fa-lock me-1" title="Private"/>
                        Only the person chatting, or the agent's supervisor, can read a transcript.
                        The log has the verdict on each tool call.
                    </p>
                </sheet>
            </form>
        </field>
    </record>

    <template id="run_transcript" name="Transcript of an AI run">
        <div class="mb-3">
            <div class="fw-bold">Request</div>
            <div class="text-break" style="white-space: pre-wrap" t-out="transcript.text"/><div t-foreach="transcript.files" t-as="file">
                <i class="fa fa-paperclip me-1" aria-hidden="true"/><a t-attf-href="/web/content/{{file['id']}}?download=true" t-out="file['name']"/>
            </div>
            <div class="small text-muted" t-out="transcript.setting"/>
        </div>
        <div t-foreach="transcript.turns" t-as="turn" class="mb-3">
            <div t-if="turn_first" class="fw-bold">Assistant</div>
            <div t-if="turn.shown" class="text-break" style="white-space: pre-wrap" t-out="turn.shown"/>
            <details t-foreach="turn.message.calls" t-as="call" class="border rounded px-2 py-1 mt-1">
                <t t-set="result" t-value="turn.results.get(call.id)"/>
                <t t-set="status" t-value="result and result.outcome.status.value"/>
                <summary>
                    <span class="font-monospace me-2" t-out="call.wire_name"/>
                    <span t-if="status == 'ok'" class="text-success">Done</span>
                    <span t-elif="status == 'pending'" class="text-warning">Proposed</span>
                    <span t-elif="status == 'refused'" class="text-danger">Refused</span>
                    <span t-elif="status" class="text-danger">Not done</span>
                    <span t-else="" class="text-muted">Not run</span>
                </summary>
                <div class="small text-muted mt-2">Arguments</div>
                <pre class="mb-2 text-break" style="white-space: pre-wrap" t-out="pretty(call.arguments)"/>
                <t t-if="result">
                    <div class="small text-muted">What the model was told</div>
                    <pre class="mb-1 text-break" style="white-space: pre-wrap" t-out="pretty(result.text)"/>
                </t>
            </details>
        </div>
        <div t-if="transcript.error" class="alert alert-danger" role="alert" t-out="transcript.error"/>
    </template>

    <record id="ai_run_view_search" model="ir.ui.view">
        <field name="name">ai.run.search</field>
        <field name="model">ai.run</field>
        <field name="arch" type="xml">
            <search>
                <field name="user_id"/>
                <field name="agent_id"/>
                <field name="model"/>
                <field name="task_id"/>
                <field name="error_code"/>
                <filter name="mine" string="My Runs" domain="[('user_id', '=', uid)]" groups="ai_gate.group_ai_admin"/>
                <separator/>
                <filter name="in_progress" string="In Progress" domain="[('state', 'in', ('queued', 'running'))]"/>
                <filter name="waiting" string="Waiting" domain="[('state', '=', 'waiting')]"/>
                <filter name="failed" string="Failed" domain="[('state', '=', 'failed')]"/>
                <separator/>
                <filter name="fell_back" string="Went to a Fallback" domain="[('outage_code', '!=', False)]"/>
                <separator/>
                <filter name="started" string="Started on" date="create_date"/>
                <group expand="0" string="Group By">
                    <filter name="by_user" string="User" context="{'group_by': 'user_id'}"/>
                    <filter name="by_agent" string="Agent" context="{'group_by': 'agent_id'}"/>
                    <filter name="by_place" string="Kind" context="{'group_by': 'place'}"/>
                    <filter name="by_task" string="Task" context="{'group_by': 'task_id'}"/>
                    <filter name="by_model" string="Model" context="{'group_by': 'model'}"/>
                    <filter name="by_state" string="Status" context="{'group_by': 'state'}"/>
                    <filter name="by_cause" string="Cause of Failure" context="{'group_by': 'error_code'}"/>
                    <filter name="by_day" string="Day" context="{'group_by': 'create_date:day'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_run" model="ir.actions.act_window">
        <field name="name">Runs</field>
        <field name="res_model">ai.run</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No runs yet</p>
            <p>Each message, task and work item starts a run. It shows here with its steps, the tokens it used and how it ended.</p>
        </field>
    </record>

    <menuitem id="menu_ai_run" action="action_ai_run" parent="menu_ai_monitoring" sequence="10"/>
</odoo>
