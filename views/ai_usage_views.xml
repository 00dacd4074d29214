<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_usage_view_graph" model="ir.ui.view">
        <field name="name">ai.usage.graph</field>
        <field name="model">ai.usage</field>
        <field name="arch" type="xml">
            <graph type="bar" stacked="1">
                <field name="create_date" interval="day"/>
                <field name="agent_id"/>
                <field name="tokens" type="measure"/>
            </graph>
        </field>
    </record>

    <record id="ai_usage_view_pivot" model="ir.ui.view">
        <field name="name">ai.usage.pivot</field>
        <field name="model">ai.usage</field>
        <field name="arch" type="xml">
            <pivot>
                <field name="user_id" type="row"/>
                <field name="agent_id" type="col"/>
                <field name="tokens" type="measure"/>
                <field name="cost" type="measure"/>
            </pivot>
        </field>
    </record>

    <record id="ai_usage_view_list" model="ir.ui.view">
        <field name="name">ai.usage.list</field>
        <field name="model">ai.usage</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0">
                <field name="create_date"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="agent_id"/>
                <field name="task_id" optional="hide"/>
                <field name="run_id" optional="show"/>
                <field name="provider_id" optional="hide" groups="ai_gate.group_ai_admin"/>
                <field name="model" optional="show"/>
                <field name="input_tokens" sum="Input tokens"/>
                <field name="cached_tokens" optional="hide" sum="Cached tokens"/>
                <field name="cache_write_tokens" optional="hide" sum="Cache write tokens"/>
                <field name="output_tokens" sum="Output tokens"/>
                <field name="estimated" optional="hide"/>
                <field name="cost" sum="Cost"/>
            </tree>
        </field>
    </record>

    <record id="ai_usage_view_search" model="ir.ui.view">
        <field name="name">ai.usage.search</field>
        <field name="model">ai.usage</field>
        <field name="arch" type="xml">
            <search>
                <field name="user_id"/>
                <field name="agent_id"/>
                <field name="task_id"/>
                <field name="model"/>
                <filter name="month" string="Last 30 Days"
                        domain="[('create_date', '&gt;=', (context_today() - relativedelta(days=29)).strftime('%Y-%m-%d'))]"/>
                <filter name="time" string="Time" date="create_date"/>
                <group expand="0" string="Group By">
                    <filter name="by_user_id" string="User" context="{'group_by': 'user_id'}"/>
                    <filter name="by_agent_id" string="Agent" context="{'group_by': 'agent_id'}"/>
                    <filter name="by_task_id" string="Task" context="{'group_by': 'task_id'}"/>
                    <filter name="by_run_id" string="Run" context="{'group_by': 'run_id'}"/>
                    <filter name="by_place" string="Kind" context="{'group_by': 'place'}"/>
                    <filter name="by_provider_id" string="Provider" context="{'group_by': 'provider_id'}" groups="ai_gate.group_ai_admin"/>
                    <filter name="by_model" string="Model" context="{'group_by': 'model'}"/>
                    <filter name="by_create_date" string="Day" context="{'group_by': 'create_date:day'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_usage" model="ir.actions.act_window">
        <field name="name">Usage</field>
        <field name="res_model">ai.usage</field>
        <field name="view_mode">graph,pivot,tree</field>
        <field name="context">{'search_default_month': 1}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No model was called in this period</p>
            <p>
                Tokens and their cost show here by day, person and agent. Cost follows the prices on each provider.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_usage" action="action_ai_usage" parent="menu_ai_monitoring" sequence="15"/>
</odoo>
