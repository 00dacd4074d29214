<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_pending_write_view_list" model="ir.ui.view">
        <field name="name">ai.pending.write.list</field>
        <field name="model">ai.pending.write</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0" decoration-muted="state in ('rejected', 'expired', 'undone')">
                <header>
                    <button name="action_confirm_selected" type="object" string="Confirm" class="btn-primary"
                            confirm="Apply all the selected changes?"/>
                    <button name="action_reject_selected" type="object" string="Reject"/>
                </header>
                <field name="create_date" string="Proposed on"/>
                <field name="name" width="180px"/>
                <field name="summary" optional="show" class="text-truncate"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="agent_id" optional="hide"/>
                <field name="task_id" optional="hide"/>
                <field name="tool" optional="hide"/>
                <field name="company_id" optional="hide" groups="base.group_multi_company"/>
                <field name="decided_by_id" widget="many2one_avatar_user" optional="show"/>
                <field name="code" optional="hide"/>
                <field name="state" widget="badge" decoration-info="state in ('pending', 'approved')" decoration-success="state == 'applied'"
                       decoration-warning="state == 'stale'" decoration-danger="state == 'failed'"/>
            </tree>
        </field>
    </record>

    <record id="ai_pending_write_view_kanban" model="ir.ui.view">
        <field name="name">ai.pending.write.kanban</field>
        <field name="model">ai.pending.write</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" create="0" records_draggable="0">
                <templates>
                    <t t-name="kanban-box">
                        <div class="oe_kanban_global_click">
                            <div class="d-flex justify-content-between align-items-start gap-2">
                                <strong><field name="name"/></strong>
                                <field name="state" widget="badge" decoration-info="state in ('pending', 'approved')" decoration-success="state == 'applied'"
                                       decoration-warning="state == 'stale'" decoration-danger="state == 'failed'"/>
                            </div>
                            <div class="text-truncate"><field name="summary"/></div>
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

    <record id="ai_pending_write_view_form" model="ir.ui.view">
        <field name="name">ai.pending.write.form</field>
        <field name="model">ai.pending.write</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <header>
                    <field name="can_decide" invisible="1"/>
                    <field name="can_reject" invisible="1"/>
                    <field name="can_undo" invisible="1"/>
                    <field name="can_refresh" invisible="1"/>
                    <field name="is_own" invisible="1"/>
                    <button name="action_confirm" type="object" string="Confirm" class="btn-primary" invisible="not can_decide"/>
                    <button name="action_reject" type="object" string="Reject" invisible="not can_reject"/>
                    <widget name="ai_gate_amend" invisible="not can_decide"/>
                    <button name="action_refresh" type="object" string="Preview Again" class="btn-primary" invisible="not can_refresh"/>
                    <button name="action_undo" type="object" string="Undo" invisible="not can_undo"/>
                    <field name="state" widget="statusbar" statusbar_visible="pending,applied"/>
                </header>
                <div class="alert alert-warning mb-2" role="alert" invisible="not message"><field name="message"/></div>
                <sheet>
                    <div class="oe_title">
                        <h1><field name="name"/></h1>
                    </div>
                    <separator string="Preview"/>
                    <field name="card" widget="ai_gate_preview" class="d-block" invisible="not is_own"/>
                    <p class="text-muted" invisible="is_own">
                        <i class="fa fa-lock me-1" title="Private"/>
                        Only the person who asked, or the agent's supervisor, can see the records and values, and decide.
                    </p>
                    <group string="Request">
                        <group>
                            <field name="user_id" widget="many2one_avatar_user"/>
                            <field name="company_id" groups="base.group_multi_company" options="{'no_open': True}"/>
                            <field name="supervisor_id" widget="many2one_avatar_user" invisible="not supervisor_id"/>
                            <field name="task_id" invisible="not task_id"/>
                            <field name="run_id" invisible="not run_id"/>
                            <field name="from_mcp" invisible="not from_mcp"/>
                            <field name="connection_id" invisible="not connection_id"/>
                            <field name="replaces_id" invisible="not replaces_id"/>
                            <field name="amended_by_id" widget="many2one_avatar_user" invisible="not amended_by_id"/>
                            <field name="amended_fields" invisible="not amended_fields"/>
                            <field name="left_out" invisible="not left_out"/>
                        </group>
                        <group>
                            <field name="create_date" string="Proposed on"/>
                            <field name="expires_at" invisible="state != 'pending'"/>
                            <field name="decided_by_id" widget="many2one_avatar_user" invisible="not decided_by_id"/>
                            <field name="decided_at" invisible="not decided_at"/>
                            <field name="grant_id" invisible="not grant_id"/>
                            <field name="undone_at" invisible="not undone_at"/>
                            <field name="code" invisible="is_own or not code"/>
                        </group>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_pending_write_view_search" model="ir.ui.view">
        <field name="name">ai.pending.write.search</field>
        <field name="model">ai.pending.write</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="user_id"/>
                <field name="task_id"/>
                <filter name="mine" string="My Proposals" domain="['|', ('user_id', '=', uid), ('supervisor_id', '=', uid)]" groups="ai_gate.group_ai_admin"/>
                <separator/>
                <filter name="pending" string="To Confirm" domain="[('state', '=', 'pending')]"/>
                <filter name="applied" string="Applied" domain="[('state', '=', 'applied')]"/>
                <filter name="not_applied" string="Out of Date or Failed" domain="[('state', 'in', ('stale', 'failed'))]"/>
                <separator/>
                <filter name="unapproved" string="Applied Without Approval"
                        domain="[('state', 'in', ('applied', 'undone')), ('decided_by_id', '=', False)]"/>
                <filter name="samples" string="Samples of Grants" domain="[('is_sample', '=', True)]"/>
                <separator/>
                <filter name="proposed" string="Proposed on" date="create_date"/>
                <group expand="0" string="Group By">
                    <filter name="by_user_id" string="Requested by" context="{'group_by': 'user_id'}"/>
                    <filter name="by_state" string="Status" context="{'group_by': 'state'}"/>
                    <filter name="by_model_id" string="Model" context="{'group_by': 'model_id'}"/>
                    <filter name="by_create_date" string="Day" context="{'group_by': 'create_date:day'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_pending_write" model="ir.actions.act_window">
        <field name="name">Proposals</field>
        <field name="res_model">ai.pending.write</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="domain">[('state', '!=', 'rehearsed')]</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No proposals yet</p>
            <p>
                Every change that AI asks for shows here, with what it would do. Confirm it here or in the chat, and
                undo it later if need be.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_pending_write" action="action_ai_pending_write" parent="menu_ai_root" sequence="10"/>
</odoo>
