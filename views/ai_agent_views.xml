<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_agent_view_list" model="ir.ui.view">
        <field name="name">ai.agent.list</field>
        <field name="model">ai.agent</field>
        <field name="arch" type="xml">
            <tree>
                <field name="sequence" widget="handle"/>
                <field name="name"/>
                <field name="capability_ids" widget="many2many_tags"/>
                <field name="group_ids" widget="many2many_tags" optional="show"/>
                <field name="user_id" optional="hide"/>
                <field name="supervisor_id" widget="many2one_avatar_user" optional="show"/>
                <field name="provider_id" optional="show"/>
            </tree>
        </field>
    </record>

    <record id="action_ai_agent_tasks" model="ir.actions.act_window">
        <field name="name">Tasks</field>
        <field name="res_model">ai.task</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="domain">[('agent_id', '=', active_id)]</field>
        <field name="context">{'default_agent_id': active_id}</field>
    </record>

    <record id="action_ai_agent_usage" model="ir.actions.act_window">
        <field name="name">Usage</field>
        <field name="res_model">ai.usage</field>
        <field name="view_mode">graph,pivot,tree</field>
        <field name="domain">[('agent_id', '=', active_id)]</field>
        <field name="context">{'search_default_month': 1}</field>
    </record>

    <record id="ai_agent_view_kanban" model="ir.ui.view">
        <field name="name">ai.agent.kanban</field>
        <field name="model">ai.agent</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" quick_create="0" records_draggable="0">
                <templates>
                    <t t-name="kanban-box">
                        <div class="oe_kanban_global_click">
                            <strong><field name="name"/></strong>
                            <field name="capability_ids" widget="many2many_tags" class="d-flex mt-1"/>
                        </div>
                    </t>
                </templates>
            </kanban>
        </field>
    </record>

    <record id="ai_agent_view_form" model="ir.ui.view">
        <field name="name">ai.agent.form</field>
        <field name="model">ai.agent</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="%(action_ai_agent_account)d" type="action" string="Give It Its Own User"
                            invisible="user_id" groups="base.group_system"/>
                </header>
                <div class="alert alert-danger mb-2" role="alert" invisible="not fault"><field name="fault"/></div>
                <div class="alert alert-warning mb-2" role="alert" invisible="not warning"><field name="warning"/></div>
                <sheet>
                    <div class="oe_button_box" name="button_box">
                        <button name="%(action_ai_agent_tasks)d" type="action" class="oe_stat_button" icon="fa-clock-o"
                                string="Tasks" invisible="not user_id"/>
                        <button name="%(action_ai_agent_usage)d" type="action" class="oe_stat_button" icon="fa-bar-chart" string="Usage"/>
                    </div>
                    <field name="active" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Sales Assistant"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="capability_ids" widget="many2many_tags" placeholder="None: it can only talk" options="{'no_create': True}"/>
                            <field name="group_ids" widget="many2many_tags" placeholder="All AI users" options="{'no_create': True}" invisible="user_id"/>
                            <field name="user_id" groups="base.group_system" placeholder="None: it acts as the person chatting" options="{'no_create': True}"/>
                            <field name="user_id" groups="!base.group_system" readonly="1" invisible="not user_id" options="{'no_open': True}"/>
                            <field name="supervisor_id" widget="many2one_avatar_user" invisible="not user_id" required="user_id" options="{'no_create': True}"/>
                            <field name="delegate_ids" widget="many2many_tags" placeholder="No other agent" invisible="not user_id"
                                   domain="[('id', '!=', id)]" options="{'no_create': True}"/>
                        </group>
                        <group>
                            <field name="provider_id" placeholder="The default provider" options="{'no_create': True}"/>
                            <field name="daily_tokens"/>
                            <field name="daily_cost"/>
                            <field name="sends_digest" invisible="not user_id"/>
                        </group>
                    </group>
                    <notebook>
                        <page name="instructions" string="Instructions">
                            <field name="instructions" placeholder="e.g. You help the sales team. Give amounts without tax, unless asked."/>
                        </page>
                        <page name="channels" string="Channels" invisible="not user_id">
                            <div class="alert alert-warning" role="status">
                                <strong>The audience sees what the agent sees.</strong> It answers with its own access rights, not
                                with those of the person asking, and whoever can read the channel or the chatter reads the answer.
                                Its changes wait for the supervisor.
                            </div>
                            <field name="channel_rule_ids">
                                <tree editable="bottom">
                                    <field name="channel"/>
                                    <field name="group_ids" widget="many2many_tags" options="{'no_create': True}"/>
                                    <field name="user_ids" widget="many2many_avatar_user" options="{'no_create': True}"/>
                                    <field name="scope"/>
                                </tree>
                            </field>
                            <p class="text-muted" invisible="channel_rule_ids">Without a rule, nobody can ask this agent anything.</p>
                        </page>
                        <page name="email" string="E-mail" invisible="not user_id">
                            <group>
                                <group>
                                    <label for="alias_name" string="E-mail Alias"/>
                                    <div class="d-flex align-items-baseline gap-1" dir="ltr">
                                        <field name="alias_name" placeholder="e.g. bills"/>@
                                        <field name="alias_domain_id" placeholder="e.g. example.com" options="{'no_create': True, 'no_open': True}"/>
                                    </div>
                                    <field name="alias_id" invisible="1"/>
                                    <field name="alias_contact" string="Accept E-mail From" invisible="not alias_id"/>
                                    <field name="email_task_id" placeholder="Ready-made: Draft Bills and Orders" options="{'no_create': True}"/>
                                </group>
                            </group>
                            <p class="text-muted">
                                Each e-mail becomes a work item. It is text from outside, so the agent's changes wait for the supervisor.
                                The sender gets no answer.
                            </p>
                        </page>
                    </notebook>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_agent_view_search" model="ir.ui.view">
        <field name="name">ai.agent.search</field>
        <field name="model">ai.agent</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="capability_ids"/>
                <field name="provider_id"/>
                <filter name="writing" string="Can Change Records" domain="[('capability_ids.code', 'in', ('write', 'delete', 'action'))]"/>
                <separator/>
                <filter name="personas" string="In the Chat" domain="[('user_id', '=', False)]"/>
                <filter name="unattended" string="Unattended" domain="[('user_id', '!=', False)]"/>
                <separator/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_agent" model="ir.actions.act_window">
        <field name="name">Agents</field>
        <field name="res_model">ai.agent</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="context" eval="{'default_capability_ids': [ref('capability_ask'), ref('capability_read')]}"/>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Create an agent</p>
            <p>
                An agent has instructions, a provider, and the most that it may do. In the chat it works with the rights
                of the person chatting. Given its own user, it works unattended.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_agent" action="action_ai_agent" parent="menu_ai_agents" sequence="10"/>
</odoo>
