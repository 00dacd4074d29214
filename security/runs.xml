<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <!-- Read only, for everyone: these rows are written by the server alone. -->
    <record id="access_ai_conversation_user" model="ir.model.access">
        <field name="name">ai conversation user</field>
        <field name="model_id" ref="model_ai_conversation"/>
        <field name="group_id" ref="group_ai_user"/>
        <field name="perm_read" eval="True"/>
        <field name="perm_write" eval="False"/>
        <field name="perm_create" eval="False"/>
        <field name="perm_unlink" eval="False"/>
    </record>

    <record id="access_ai_run_user" model="ir.model.access">
        <field name="name">ai run user</field>
        <field name="model_id" ref="model_ai_run"/>
        <field name="group_id" ref="group_ai_user"/>
        <field name="perm_read" eval="True"/>
        <field name="perm_write" eval="False"/>
        <field name="perm_create" eval="False"/>
        <field name="perm_unlink" eval="False"/>
    </record>

    <record id="access_ai_run_entry_user" model="ir.model.access">
        <field name="name">ai run entry user</field>
        <field name="model_id" ref="model_ai_run_entry"/>
        <field name="group_id" ref="group_ai_user"/>
        <field name="perm_read" eval="True"/>
        <field name="perm_write" eval="False"/>
        <field name="perm_create" eval="False"/>
        <field name="perm_unlink" eval="False"/>
    </record>

    <record id="access_ai_run_lease_nobody" model="ir.model.access">
        <field name="name">ai run lease nobody</field>
        <field name="model_id" ref="model_ai_run_lease"/>
        <field name="group_id" ref="base.group_system"/>
        <field name="perm_read" eval="False"/>
        <field name="perm_write" eval="False"/>
        <field name="perm_create" eval="False"/>
        <field name="perm_unlink" eval="False"/>
    </record>

    <record id="rule_ai_run_own" model="ir.rule">
        <field name="name">AI runs: own</field>
        <field name="model_id" ref="model_ai_run"/>
        <field name="domain_force">[('user_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_run_admin" model="ir.rule">
        <field name="name">AI runs: administrators see all</field>
        <field name="model_id" ref="model_ai_run"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <!-- Global rules, so that no group widens them. -->
    <record id="rule_ai_conversation_own" model="ir.rule">
        <field name="name">AI conversations: own only</field>
        <field name="model_id" ref="model_ai_conversation"/>
        <field name="domain_force">[('user_id', '=', user.id)]</field>
    </record>

    <record id="rule_ai_run_entry_own" model="ir.rule">
        <field name="name">AI transcripts: own only</field>
        <field name="model_id" ref="model_ai_run_entry"/>
        <field name="domain_force">[('run_id.user_id', '=', user.id)]</field>
    </record>
</odoo>
