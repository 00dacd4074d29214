<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_wait_view_list" model="ir.ui.view">
        <field name="name">ai.wait.list</field>
        <field name="model">ai.wait</field>
        <field name="arch" type="xml">
            <tree create="0" delete="0" decoration-muted="state != 'waiting'">
                <field name="create_date" string="Since"/>
                <field name="agent_id"/>
                <field name="task_id" optional="hide"/>
                <field name="item_id" optional="show"/>
                <field name="kind"/>
                <field name="question"/>
                <field name="until" optional="show"/>
                <field name="state" widget="badge" decoration-warning="state == 'waiting'"/>
            </tree>
        </field>
    </record>

    <record id="ai_wait_view_form" model="ir.ui.view">
        <field name="name">ai.wait.form</field>
        <field name="model">ai.wait</field>
        <field name="arch" type="xml">
            <form create="0" delete="0" duplicate="0">
                <header>
                    <button name="action_answer" type="object" string="Send Answer" class="btn-primary" invisible="kind != 'question' or state != 'waiting'"/>
                    <field name="state" widget="statusbar"/>
                </header>
                <field name="tainted" invisible="1"/>
                <div class="alert alert-warning mb-2" role="alert" invisible="not tainted or not question">
                    The agent has read text from outside the company, which may have told it what to ask.
                </div>
                <sheet>
                    <div class="oe_title">
                        <h1><field name="display_name"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="kind" invisible="kind == 'question'"/>
                            <field name="task_id" invisible="not task_id"/>
                            <field name="item_id" invisible="not item_id"/>
                            <field name="run_id"/>
                            <field name="subtask_id" invisible="not subtask_id"/>
                        </group>
                        <group>
                            <field name="create_date" string="Since"/>
                            <field name="until" invisible="not until"/>
                            <field name="deadline" invisible="not deadline or state != 'waiting'"/>
                        </group>
                    </group>
                    <div invisible="kind != 'question'">
                        <separator string="Question"/>
                        <field name="question"/>
                        <separator string="Your Answer"/>
                        <field name="answer" readonly="state != 'waiting'" placeholder="The agent goes on as soon as this is saved."/>
                    </div>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_wait_view_search" model="ir.ui.view">
        <field name="name">ai.wait.search</field>
        <field name="model">ai.wait</field>
        <field name="arch" type="xml">
            <search>
                <field name="question"/>
                <field name="agent_id"/>
                <field name="task_id"/>
                <filter name="waiting" string="Waiting" domain="[('state', '=', 'waiting')]"/>
                <separator/>
                <filter name="questions" string="Questions" domain="[('kind', '=', 'question')]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_wait" model="ir.actions.act_window">
        <field name="name">Questions and Waits</field>
        <field name="res_model">ai.wait</field>
        <field name="view_mode">tree,form</field>
        <field name="context">{'search_default_waiting': 1}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No run is waiting</p>
            <p>An agent that you supervise can ask you a question, or wait for a date, a reply or another agent.</p>
        </field>
    </record>

    <menuitem id="menu_ai_wait" action="action_ai_wait" parent="menu_ai_agents" sequence="45"/>
</odoo>
