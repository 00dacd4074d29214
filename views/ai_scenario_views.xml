<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_scenario_view_list" model="ir.ui.view">
        <field name="name">ai.scenario.list</field>
        <field name="model">ai.scenario</field>
        <field name="arch" type="xml">
            <tree>
                <field name="name"/>
                <field name="suite_id" optional="hide"/>
                <field name="agent_id"/>
                <field name="task_id" optional="show"/>
                <field name="last_verdict" widget="badge" decoration-success="last_verdict == 'passed'" decoration-danger="last_verdict == 'failed'" decoration-info="last_verdict == 'running'"/>
            </tree>
        </field>
    </record>

    <record id="ai_scenario_view_form" model="ir.ui.view">
        <field name="name">ai.scenario.form</field>
        <field name="model">ai.scenario</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_run" type="object" string="Run Now" class="btn-primary" help="As a rehearsal. Nothing is changed."/>
                </header>
                <sheet>
                    <field name="active" invisible="1"/>
                    <field name="is_unattended" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Finds the largest open invoice"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="suite_id"/>
                            <field name="agent_id" options="{'no_create': True}"/>
                            <field name="user_id" widget="many2one_avatar_user" invisible="is_unattended" required="not is_unattended" options="{'no_create': True}"/>
                        </group>
                        <group invisible="not is_unattended">
                            <field name="task_id" required="is_unattended" options="{'no_create': True}"/>
                            <field name="res_model" placeholder="e.g. crm.lead"/>
                            <field name="res_id" invisible="not res_model and not res_id" options="{'enable_formatting': False}"/>
                        </group>
                    </group>
                    <separator string="Request"/>
                    <field name="request" required="not is_unattended" placeholder="What is asked. For a task, empty means its instruction."/>
                    <notebook>
                        <page name="checks" string="What Must Hold">
                            <field name="check_ids">
                                <tree>
                                    <field name="expectation" widget="badge" decoration-success="expectation == 'expected'" decoration-danger="expectation == 'forbidden'"/>
                                    <field name="kind"/>
                                    <field name="model_id"/>
                                    <field name="value"/>
                                    <field name="condition" optional="show"/>
                                    <field name="record_count" optional="hide"/>
                                </tree>
                                <form>
                                    <group>
                                        <field name="expectation" widget="radio" options="{'horizontal': True}"/>
                                        <field name="kind"/>
                                        <field name="model_name" invisible="1"/>
                                        <field name="model_id" placeholder="Any model" invisible="kind in ('text', 'tool', 'number', 'says_no', 'other_change')" required="kind == 'name'" options="{'no_create': True, 'no_open': True}"/>
                                        <field name="value" required="kind in ('text', 'tool', 'number', 'name')" invisible="kind in ('says_no', 'other_change')"/>
                                        <field name="field_name" placeholder="The records' names" invisible="kind != 'name'"/>
                                        <field name="record_count" invisible="kind not in ('create', 'write')"/>
                                        <field name="condition" widget="domain" options="{'model': 'model_name'}"
                                               invisible="not model_name or kind not in ('create', 'write', 'name')"/>
                                    </group>
                                </form>
                            </field>
                        </page>
                        <page name="background" string="Background">
                            <field name="background" placeholder="What the model is told first, such as the record that is open."/>
                        </page>
                        <page name="results" string="Results">
                            <field name="result_ids">
                                <tree limit="10">
                                    <field name="create_date" string="Run on"/>
                                    <field name="model"/>
                                    <field name="problems"/>
                                    <field name="cost"/>
                                    <field name="seconds"/>
                                    <field name="verdict" widget="badge" decoration-success="verdict == 'passed'" decoration-danger="verdict == 'failed'" decoration-info="verdict == 'running'"/>
                                </tree>
                            </field>
                        </page>
                    </notebook>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_scenario_view_search" model="ir.ui.view">
        <field name="name">ai.scenario.search</field>
        <field name="model">ai.scenario</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="request"/>
                <field name="agent_id"/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_suite_scenarios" model="ir.actions.act_window">
        <field name="name">Scenarios</field>
        <field name="res_model">ai.scenario</field>
        <field name="view_mode">tree,form</field>
        <field name="domain">[('suite_id', '=', active_id)]</field>
        <field name="context">{'default_suite_id': active_id}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Write a scenario</p>
            <p>Or press Save as Scenario on a run or a work item, or import a file.</p>
        </field>
    </record>

    <!-- A template for Odoo's own Export. Odoo's own Import reads the file back. -->
    <record id="export_ai_scenario" model="ir.exports">
        <field name="name">Scenarios with their checks</field>
        <field name="resource">ai.scenario</field>
        <field name="export_fields" eval="[
            (5, 0, 0),
            (0, 0, {'name': 'name'}),
            (0, 0, {'name': 'agent_id'}),
            (0, 0, {'name': 'user_id'}),
            (0, 0, {'name': 'request'}),
            (0, 0, {'name': 'background'}),
            (0, 0, {'name': 'task_id'}),
            (0, 0, {'name': 'res_model'}),
            (0, 0, {'name': 'res_id'}),
            (0, 0, {'name': 'check_ids/expectation'}),
            (0, 0, {'name': 'check_ids/kind'}),
            (0, 0, {'name': 'check_ids/model_name'}),
            (0, 0, {'name': 'check_ids/value'}),
            (0, 0, {'name': 'check_ids/condition'}),
            (0, 0, {'name': 'check_ids/record_count'}),
            (0, 0, {'name': 'check_ids/field_name'}),
        ]"/>
    </record>
</odoo>
