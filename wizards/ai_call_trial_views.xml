<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_call_trial_view_form" model="ir.ui.view">
        <field name="name">ai.call.trial.form</field>
        <field name="model">ai.call.trial</field>
        <field name="arch" type="xml">
            <form create="0" delete="0" duplicate="0">
                <header>
                    <button name="action_try" type="object" string="Try" class="btn-primary" data-hotkey="q"/>
                </header>
                <sheet>
                    <p class="text-muted">
                        See what the gate would say to a user's call. No model is asked, nothing is changed or logged, and no result is shown.
                    </p>
                    <group>
                        <group string="Call">
                            <field name="user_id" widget="many2one_avatar_user" options="{'no_create': True}"/>
                            <field name="agent_id" placeholder="Any" options="{'no_create': True, 'no_open': True}"/>
                            <field name="tool"/>
                            <field name="arguments" class="font-monospace"/>
                        </group>
                        <group string="Verdict" invisible="not status">
                            <field name="status" widget="badge" decoration-success="status == 'ok'" decoration-info="status == 'pending'"
                                   decoration-danger="status == 'refused'" decoration-warning="status == 'error'"/>
                            <field name="code" invisible="not code"/>
                            <field name="message"/>
                        </group>
                    </group>
                    <separator string="Deciding Rules" invisible="not rule_ids"/>
                    <field name="rule_ids" invisible="not rule_ids"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="action_ai_call_trial" model="ir.actions.act_window">
        <field name="name">Try a Call</field>
        <field name="res_model">ai.call.trial</field>
        <field name="view_mode">form</field>
    </record>

    <menuitem id="menu_ai_call_trial" action="action_ai_call_trial" parent="menu_ai_behaviour" sequence="50"/>
</odoo>
