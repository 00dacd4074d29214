<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_overview_view_form" model="ir.ui.view">
        <field name="name">ai.overview.form</field>
        <field name="model">ai.overview</field>
        <field name="arch" type="xml">
            <form class="o_ai_overview" create="0" delete="0" duplicate="0">
                <sheet>
                    <group>
                        <group>
                            <field name="agent_ids" widget="many2many_tags" options="{'no_create': True}"/>
                        </group>
                        <group>
                            <field name="days" widget="radio" options="{'horizontal': True}"/>
                        </group>
                    </group>
                    <div class="d-flex flex-wrap gap-2 mb-2">
                        <button name="action_view" type="object" context="{'ai_gate_list': 'proposal'}" class="btn-secondary col py-2 fw-normal text-nowrap">
                            <field name="proposal_count" class="d-block mb-0 fs-2 fw-bold"/>To Confirm
                        </button>
                        <button name="action_view" type="object" context="{'ai_gate_list': 'question'}" class="btn-secondary col py-2 fw-normal text-nowrap">
                            <field name="question_count" class="d-block mb-0 fs-2 fw-bold"/>Questions
                        </button>
                        <button name="action_view" type="object" context="{'ai_gate_list': 'sleeper'}" class="btn-secondary col py-2 fw-normal text-nowrap">
                            <field name="sleeper_count" class="d-block mb-0 fs-2 fw-bold"/>Sleeping
                        </button>
                        <button name="action_view" type="object" context="{'ai_gate_list': 'failure'}" class="btn-secondary col py-2 fw-normal text-nowrap">
                            <field name="failure_count" class="d-block mb-0 fs-2 fw-bold"/>Failed
                        </button>
                        <button name="action_view" type="object" context="{'ai_gate_list': 'alone'}" class="btn-secondary col py-2 fw-normal text-nowrap">
                            <field name="alone_count" class="d-block mb-0 fs-2 fw-bold"/>Applied Alone
                        </button>
                        <button name="action_view" type="object" context="{'ai_gate_list': 'usage'}" class="btn-secondary col py-2 fw-normal text-nowrap">
                            <field name="cost" class="d-block mb-0 fs-2 fw-bold"/>Cost
                        </button>
                    </div>
                    <p class="text-muted mt-3" invisible="proposal_ids or question_ids or failure_ids or paused_ids or track_record_ids">
                        <i class="fa fa-check text-success me-1" title="Done"/>Nothing waits for you, and nothing has failed.
                    </p>
                    <div invisible="not question_ids">
                        <separator string="Questions for You"/>
                        <field name="question_ids">
                            <tree no_open="1">
                                <field name="create_date" string="Since"/>
                                <field name="agent_id"/>
                                <field name="question"/>
                                <button name="get_formview_action" type="object" string="Answer" class="btn-link"/>
                            </tree>
                        </field>
                    </div>
                    <div invisible="not proposal_ids">
                        <separator string="To Confirm"/>
                        <field name="proposal_ids">
                            <tree no_open="1">
                                <field name="create_date" string="Since"/>
                                <field name="agent_id"/>
                                <field name="name"/>
                                <field name="summary" class="text-truncate"/>
                                <button name="get_formview_action" type="object" string="Review" class="btn-link"/>
                            </tree>
                        </field>
                    </div>
                    <div invisible="not paused_ids">
                        <separator string="Paused Tasks"/>
                        <field name="paused_ids">
                            <tree no_open="1">
                                <field name="name" string="Task"/>
                                <field name="pause_reason"/>
                                <button name="get_formview_action" type="object" string="Open" class="btn-link"/>
                            </tree>
                        </field>
                    </div>
                    <div invisible="not failure_ids">
                        <separator string="Failed"/>
                        <field name="failure_ids">
                            <tree no_open="1">
                                <field name="ended_at"/>
                                <field name="agent_id"/>
                                <field name="task_id"/>
                                <field name="cause"/>
                                <button name="get_formview_action" type="object" string="Open" class="btn-link"/>
                            </tree>
                        </field>
                    </div>
                    <div invisible="not track_record_ids">
                        <separator string="Grants"/>
                        <field name="track_record_ids">
                            <tree no_open="1">
                                <field name="agent_id"/>
                                <field name="change"/>
                                <field name="in_a_row"/>
                                <field name="standing" string="Grant" widget="badge" decoration-info="standing == 'suggested'" decoration-warning="standing == 'suspended'"/>
                                <button name="action_grant" type="object" string="Review" class="btn-link"/>
                            </tree>
                        </field>
                    </div>
                    <div invisible="not alone_ids">
                        <separator string="Applied Alone"/>
                        <field name="alone_ids">
                            <tree no_open="1">
                                <field name="decided_at"/>
                                <field name="agent_id"/>
                                <field name="name"/>
                                <field name="summary" class="text-truncate"/>
                                <button name="get_formview_action" type="object" string="Open" class="btn-link"/>
                            </tree>
                        </field>
                    </div>
                    <field name="gets_digest" invisible="1"/>
                    <field name="supervises" invisible="1"/>
                    <div class="mt-3" invisible="not supervises">
                        <button name="action_toggle_digest" type="object" string="Stop the Daily Digest" icon="fa-envelope-o" class="btn-link p-0" invisible="not gets_digest"/>
                        <button name="action_toggle_digest" type="object" string="Get a Daily Digest" icon="fa-envelope-o" class="btn-link p-0" invisible="gets_digest"/>
                    </div>
                </sheet>
            </form>
        </field>
    </record>

    <template id="overview_digest" name="Daily digest for an agent's supervisor">
        <p><strong t-out="', '.join(agents.mapped('name'))"/></p>
        <table>
            <tr t-foreach="rows" t-as="row">
                <td style="padding: 2px 24px 2px 0" t-out="row[0]"/>
                <td style="padding: 2px 0; text-align: right"><strong t-out="row[1]"/></td>
            </tr>
        </table>
        <p style="margin-top: 12px"><a t-att-href="url">Open the overview</a>, where you can also stop this digest.</p>
    </template>

    <record id="action_ai_overview" model="ir.actions.server">
        <field name="name">Overview</field>
        <field name="model_id" ref="model_ai_overview"/>
        <field name="state">code</field>
        <field name="code">action = model._open()</field>
    </record>

    <menuitem id="menu_ai_overview" action="action_ai_overview" parent="menu_ai_agents" sequence="5"/>
</odoo>
