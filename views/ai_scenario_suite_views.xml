<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_scenario_result_view_form" model="ir.ui.view">
        <field name="name">ai.scenario.result.form</field>
        <field name="model">ai.scenario.result</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <div class="alert alert-danger mb-2" role="alert" invisible="not problems"><field name="problems"/></div>
                <sheet>
                    <group>
                        <group>
                            <field name="scenario_id"/>
                            <field name="verdict"/>
                        </group>
                        <group>
                            <field name="run_id"/>
                            <field name="model"/>
                        </group>
                    </group>
                    <field name="progress" widget="ai_gate_run_steps" class="d-block"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_scenario_suite_run_view_form" model="ir.ui.view">
        <field name="name">ai.scenario.suite.run.form</field>
        <field name="model">ai.scenario.suite.run</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <header>
                    <button name="action_stop" type="object" string="Stop" invisible="state != 'running'"/>
                    <field name="state" widget="statusbar"/>
                </header>
                <sheet>
                    <widget name="ai_gate_live"/>
                    <div class="oe_title">
                        <h1><field name="display_name"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="score"/>
                            <field name="model"/>
                            <field name="rule_ids" widget="many2many_tags" invisible="not rule_ids"/>
                            <field name="instructions" invisible="not instructions"/>
                        </group>
                        <group>
                            <field name="tokens"/>
                            <field name="cost"/>
                            <field name="seconds"/>
                        </group>
                    </group>
                    <field name="result_ids">
                        <tree limit="200">
                            <field name="name" string="Scenario"/>
                            <field name="problems"/>
                            <field name="cost"/>
                            <field name="seconds"/>
                            <field name="previous_verdict"/>
                            <field name="verdict" widget="badge" decoration-success="verdict == 'passed'" decoration-danger="verdict == 'failed'" decoration-info="verdict == 'running'"/>
                        </tree>
                    </field>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_scenario_suite_view_list" model="ir.ui.view">
        <field name="name">ai.scenario.suite.list</field>
        <field name="model">ai.scenario.suite</field>
        <field name="arch" type="xml">
            <tree>
                <field name="name"/>
                <field name="scenario_count" string="Scenarios"/>
                <field name="schedule"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="last_score"/>
            </tree>
        </field>
    </record>

    <record id="ai_scenario_suite_view_form" model="ir.ui.view">
        <field name="name">ai.scenario.suite.form</field>
        <field name="model">ai.scenario.suite</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_run" type="object" string="Run Now" class="btn-primary" help="As rehearsals. Nothing is changed."/>
                </header>
                <sheet>
                    <div class="oe_button_box" name="button_box">
                        <button name="%(action_ai_suite_scenarios)d" type="action" class="oe_stat_button" icon="fa-list-ul">
                            <field name="scenario_count" string="Scenarios" widget="statinfo"/>
                        </button>
                    </div>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Sales questions"/></h1>
                    </div>
                    <group>
                        <group string="Schedule">
                            <field name="schedule" placeholder="Only by hand"/>
                            <field name="user_id" widget="many2one_avatar_user" options="{'no_create': True}"/>
                        </group>
                        <group string="Try Before It Goes Live">
                            <field name="provider_id" string="Provider" placeholder="Each agent's own" options="{'no_create': True}"/>
                            <field name="instructions" string="Instructions" placeholder="Each agent's own"/>
                            <field name="rule_ids" string="Archived Rules" placeholder="None" widget="many2many_tags" options="{'no_create': True}"/>
                        </group>
                    </group>
                    <separator string="Runs"/>
                    <field name="run_ids">
                        <tree limit="10" decoration-danger="failed" decoration-info="state == 'running'">
                            <field name="state" column_invisible="1"/>
                            <field name="failed" column_invisible="1"/>
                            <field name="create_date" string="Started on"/>
                            <field name="model"/>
                            <field name="instructions" optional="show" class="text-truncate text-nowrap"/>
                            <field name="rule_ids" widget="many2many_tags" optional="show"/>
                            <field name="score"/>
                            <field name="tokens" optional="show"/>
                            <field name="cost"/>
                            <field name="seconds"/>
                        </tree>
                    </field>
                </sheet>
                <div class="oe_chatter">
                    <field name="message_follower_ids"/>
                    <field name="activity_ids"/>
                    <field name="message_ids"/>
                </div>
            </form>
        </field>
    </record>

    <record id="action_ai_scenario_suite" model="ir.actions.act_window">
        <field name="name">Scenarios</field>
        <field name="res_model">ai.scenario.suite</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Create a suite of scenarios</p>
            <p>
                A scenario is a request, and what must hold afterwards. A suite rehearses them all, so that you can
                compare a new model, instruction or rule before it goes live.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_scenario_suite" action="action_ai_scenario_suite" parent="menu_ai_monitoring" sequence="70" groups="group_ai_admin"/>
</odoo>
