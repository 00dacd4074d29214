<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_rehearsal_result_view_list" model="ir.ui.view">
        <field name="name">ai.rehearsal.result.list</field>
        <field name="model">ai.rehearsal.result</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0" decoration-muted="not changes and not problems">
                <header>
                    <button name="action_propose" type="object" string="Propose" class="btn-primary"/>
                </header>
                <field name="can_propose" column_invisible="1"/>
                <field name="is_proposed" column_invisible="1"/>
                <field name="display_name" string="Record"/>
                <field name="changes"/>
                <field name="problems" decoration-danger="problems"/>
                <field name="cost" optional="hide"/>
                <field name="state" widget="badge" decoration-success="state == 'done'" decoration-danger="state == 'failed'"
                       decoration-info="state in ('queued', 'running')"/>
                <button name="action_propose" type="object" string="Propose" class="btn-link" invisible="not can_propose"/>
            </tree>
        </field>
    </record>

    <record id="ai_rehearsal_result_view_form" model="ir.ui.view">
        <field name="name">ai.rehearsal.result.form</field>
        <field name="model">ai.rehearsal.result</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <header>
                    <field name="can_propose" invisible="1"/>
                    <field name="res_model" invisible="1"/>
                    <button name="action_propose" type="object" string="Propose" class="btn-primary" invisible="not can_propose"/>
                    <button name="action_open_record" type="object" string="Open Record" invisible="not res_model"/>
                </header>
                <sheet>
                    <div class="oe_title">
                        <h1><field name="display_name"/></h1>
                    </div>
                    <field name="progress" widget="ai_gate_run_steps" class="d-block"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="action_ai_rehearsal_result" model="ir.actions.act_window">
        <field name="name">Results</field>
        <field name="res_model">ai.rehearsal.result</field>
        <field name="view_mode">tree,form</field>
    </record>

    <record id="ai_rehearsal_view_list" model="ir.ui.view">
        <field name="name">ai.rehearsal.list</field>
        <field name="model">ai.rehearsal</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0">
                <field name="create_date" string="Started on"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="model"/>
                <field name="tried"/>
                <field name="batch_size"/>
                <field name="projected_cost"/>
                <field name="projected_minutes"/>
                <field name="state" widget="badge" decoration-success="state == 'done'" decoration-danger="state == 'failed'"
                       decoration-info="state == 'running'"/>
            </tree>
        </field>
    </record>

    <record id="ai_rehearsal_view_form" model="ir.ui.view">
        <field name="name">ai.rehearsal.form</field>
        <field name="model">ai.rehearsal</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <header>
                    <button name="action_view_results" type="object" string="Choose What to Propose" class="btn-primary" invisible="state != 'done'"/>
                    <button name="action_stop" type="object" string="Stop" invisible="state != 'running'"/>
                    <field name="state" widget="statusbar" statusbar_visible="running,done"/>
                </header>
                <div class="alert alert-info mb-2" role="status">A rehearsal changes nothing and sends nothing. Only the language model is really called.</div>
                <sheet>
                    <widget name="ai_gate_live"/>
                    <div class="oe_title">
                        <h1><field name="display_name"/></h1>
                    </div>
                    <group>
                        <group string="This Rehearsal">
                            <field name="task_id"/>
                            <field name="model"/>
                            <field name="tried"/>
                            <field name="tokens"/>
                            <field name="cost"/>
                        </group>
                        <group string="Projected to a Real Run">
                            <field name="batch_size"/>
                            <field name="projected_tokens" string="Tokens"/>
                            <field name="projected_cost" string="Cost"/>
                            <field name="projected_minutes" string="Minutes"/>
                        </group>
                    </group>
                    <field name="result_ids"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="action_ai_task_rehearsals" model="ir.actions.act_window">
        <field name="name">Rehearsals</field>
        <field name="res_model">ai.rehearsal</field>
        <field name="view_mode">tree,form</field>
        <field name="domain">[('task_id', '=', active_id)]</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No rehearsals yet</p>
            <p>Press Rehearse on the task, to see what it would do with real records. Nothing is changed.</p>
        </field>
    </record>
</odoo>
