<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_log_view_list" model="ir.ui.view">
        <field name="name">ai.log.list</field>
        <field name="model">ai.log</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0">
                <field name="create_date"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="tool"/>
                <field name="model_name"/>
                <field name="agent_id" optional="hide"/>
                <field name="run_id" optional="hide"/>
                <field name="milliseconds" optional="hide"/>
                <field name="reason" optional="hide"/>
                <field name="code" optional="show"/>
                <field name="status" widget="badge" decoration-success="status == 'ok'" decoration-info="status == 'pending'"
                       decoration-danger="status == 'refused'" decoration-warning="status == 'error'"/>
            </tree>
        </field>
    </record>

    <record id="ai_log_view_kanban" model="ir.ui.view">
        <field name="name">ai.log.kanban</field>
        <field name="model">ai.log</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" create="0" records_draggable="0">
                <templates>
                    <t t-name="kanban-box">
                        <div class="oe_kanban_global_click">
                            <div class="d-flex justify-content-between align-items-start gap-2">
                                <div><strong><field name="tool"/></strong> <field name="model_name"/></div>
                                <field name="status" widget="badge" decoration-success="status == 'ok'" decoration-info="status == 'pending'"
                                       decoration-danger="status == 'refused'" decoration-warning="status == 'error'"/>
                            </div>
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

    <record id="ai_log_view_form" model="ir.ui.view">
        <field name="name">ai.log.form</field>
        <field name="model">ai.log</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <sheet>
                    <div class="oe_title">
                        <h1><field name="tool"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="status"/>
                            <field name="code" invisible="not code"/>
                            <field name="model_name" invisible="not model_name"/>
                            <field name="rule_ids" widget="many2many_tags" invisible="not rule_ids"/>
                            <field name="write_id" invisible="not write_id"/>
                            <field name="amended_by_id" widget="many2one_avatar_user" invisible="not amended_by_id"/>
                            <field name="amended_fields" invisible="not amended_fields"/>
                        </group>
                        <group>
                            <field name="user_id" widget="many2one_avatar_user"/>
                            <field name="company_id" groups="base.group_multi_company" options="{'no_open': True}"/>
                            <field name="run_id" invisible="not run_id"/>
                            <field name="create_date"/>
                            <field name="milliseconds"/>
                        </group>
                    </group>
                    <group>
                        <field name="message" invisible="not message"/>
                        <field name="arguments" class="font-monospace" invisible="not arguments"/>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_log_view_search" model="ir.ui.view">
        <field name="name">ai.log.search</field>
        <field name="model">ai.log</field>
        <field name="arch" type="xml">
            <search>
                <field name="user_id"/>
                <field name="tool"/>
                <field name="model_name"/>
                <field name="code"/>
                <filter name="mine" string="My Calls" domain="[('user_id', '=', uid)]" groups="ai_gate.group_ai_admin"/>
                <separator/>
                <filter name="refused" string="Refused" domain="[('status', '=', 'refused')]"/>
                <filter name="errors" string="Errors" domain="[('status', '=', 'error')]"/>
                <filter name="writes" string="Changes" domain="[('write_id', '!=', False)]"/>
                <separator/>
                <filter name="time" string="Time" date="create_date"/>
                <group expand="0" string="Group By">
                    <filter name="by_user_id" string="User" context="{'group_by': 'user_id'}"/>
                    <filter name="by_tool" string="Tool" context="{'group_by': 'tool'}"/>
                    <filter name="by_model_name" string="Model" context="{'group_by': 'model_name'}"/>
                    <filter name="by_status" string="Verdict" context="{'group_by': 'status'}"/>
                    <filter name="by_code" string="Code" context="{'group_by': 'code'}"/>
                    <filter name="by_create_date" string="Day" context="{'group_by': 'create_date:day'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_log" model="ir.actions.act_window">
        <field name="name">Log</field>
        <field name="res_model">ai.log</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No tool calls yet</p>
            <p>
                Every call that passes the gate shows here, with its verdict and the rules that decided it.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_log" action="action_ai_log" parent="menu_ai_monitoring" sequence="20"/>
</odoo>
