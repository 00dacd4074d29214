<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="rule_ai_run_own" model="ir.rule">
        <field name="name">AI runs: own or supervised</field>
        <field name="model_id" ref="model_ai_run"/>
        <field name="domain_force">['|', ('user_id', '=', user.id), ('supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_run_admin" model="ir.rule">
        <field name="name">AI runs: administrators see all</field>
        <field name="model_id" ref="model_ai_run"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_pending_write_own" model="ir.rule">
        <field name="name">AI proposals: own or supervised</field>
        <field name="model_id" ref="model_ai_pending_write"/>
        <field name="domain_force">['|', ('user_id', '=', user.id), ('supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_pending_write_admin" model="ir.rule">
        <field name="name">AI proposals: administrators see all</field>
        <field name="model_id" ref="model_ai_pending_write"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_log_own" model="ir.rule">
        <field name="name">AI log: own or supervised</field>
        <field name="model_id" ref="model_ai_log"/>
        <field name="domain_force">['|', ('user_id', '=', user.id), ('run_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_log_admin" model="ir.rule">
        <field name="name">AI log: administrators see all</field>
        <field name="model_id" ref="model_ai_log"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_violation_own" model="ir.rule">
        <field name="name">AI violations: own</field>
        <field name="model_id" ref="model_ai_violation"/>
        <field name="domain_force">[('user_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_violation_admin" model="ir.rule">
        <field name="name">AI violations: administrators see all</field>
        <field name="model_id" ref="model_ai_violation"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_ban_own" model="ir.rule">
        <field name="name">AI bans: own</field>
        <field name="model_id" ref="model_ai_ban"/>
        <field name="domain_force">[('user_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_ban_admin" model="ir.rule">
        <field name="name">AI bans: administrators see all</field>
        <field name="model_id" ref="model_ai_ban"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_usage_own" model="ir.rule">
        <field name="name">AI usage: own or supervised</field>
        <field name="model_id" ref="model_ai_usage"/>
        <field name="domain_force">['|', ('user_id', '=', user.id), ('run_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_usage_admin" model="ir.rule">
        <field name="name">AI usage: administrators see all</field>
        <field name="model_id" ref="model_ai_usage"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_task_own" model="ir.rule">
        <field name="name">AI tasks: supervised</field>
        <field name="model_id" ref="model_ai_task"/>
        <field name="domain_force">[('agent_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_task_admin" model="ir.rule">
        <field name="name">AI tasks: administrators see all</field>
        <field name="model_id" ref="model_ai_task"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_work_item_own" model="ir.rule">
        <field name="name">AI work items: supervised</field>
        <field name="model_id" ref="model_ai_work_item"/>
        <field name="domain_force">[('task_id.agent_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_work_item_admin" model="ir.rule">
        <field name="name">AI work items: administrators see all</field>
        <field name="model_id" ref="model_ai_work_item"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_rehearsal_own" model="ir.rule">
        <field name="name">AI rehearsals: supervised</field>
        <field name="model_id" ref="model_ai_rehearsal"/>
        <field name="domain_force">[('task_id.agent_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_rehearsal_admin" model="ir.rule">
        <field name="name">AI rehearsals: administrators see all</field>
        <field name="model_id" ref="model_ai_rehearsal"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_rehearsal_result_own" model="ir.rule">
        <field name="name">AI rehearsal results: supervised</field>
        <field name="model_id" ref="model_ai_rehearsal_result"/>
        <field name="domain_force">[('rehearsal_id.task_id.agent_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_rehearsal_result_admin" model="ir.rule">
        <field name="name">AI rehearsal results: administrators see all</field>
        <field name="model_id" ref="model_ai_rehearsal_result"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_channel_rule_own" model="ir.rule">
        <field name="name">AI channel rules: supervised</field>
        <field name="model_id" ref="model_ai_channel_rule"/>
        <field name="domain_force">[('agent_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_channel_rule_admin" model="ir.rule">
        <field name="name">AI channel rules: administrators see all</field>
        <field name="model_id" ref="model_ai_channel_rule"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_inbox_request_own" model="ir.rule">
        <field name="name">AI inbox: own or supervised</field>
        <field name="model_id" ref="model_ai_inbox_request"/>
        <field name="domain_force">['|', ('user_id', '=', user.id), ('agent_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_inbox_request_admin" model="ir.rule">
        <field name="name">AI inbox: administrators see all</field>
        <field name="model_id" ref="model_ai_inbox_request"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_grant_own" model="ir.rule">
        <field name="name">AI grants: supervised</field>
        <field name="model_id" ref="model_ai_grant"/>
        <field name="domain_force">[('agent_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_grant_admin" model="ir.rule">
        <field name="name">AI grants: administrators see all</field>
        <field name="model_id" ref="model_ai_grant"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_track_record_own" model="ir.rule">
        <field name="name">AI track records: supervised</field>
        <field name="model_id" ref="model_ai_track_record"/>
        <field name="domain_force">[('agent_id.supervisor_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_track_record_admin" model="ir.rule">
        <field name="name">AI track records: administrators see all</field>
        <field name="model_id" ref="model_ai_track_record"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_knowledge_source_files" model="ir.rule">
        <field name="name">AI knowledge sources: files, for their groups</field>
        <field name="model_id" ref="model_ai_knowledge_source"/>
        <field name="domain_force">[('kind', '=', 'files'), ('active', '=', True), '|', ('group_ids', '=', False), ('group_ids', 'in', user.groups_id.ids)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_knowledge_source_admin" model="ir.rule">
        <field name="name">AI knowledge sources: administrators see all</field>
        <field name="model_id" ref="model_ai_knowledge_source"/>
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
        <field name="name">AI transcripts: own or supervised only</field>
        <field name="model_id" ref="model_ai_run_entry"/>
        <field name="domain_force">['|', ('run_id.user_id', '=', user.id), ('run_id.supervisor_id', '=', user.id)]</field>
    </record>

    <record id="rule_ai_email_own" model="ir.rule">
        <field name="name">AI e-mails: the agent's and its supervisor's only</field>
        <field name="model_id" ref="model_ai_email"/>
        <field name="domain_force">['|', ('agent_id.user_id', '=', user.id), ('agent_id.supervisor_id', '=', user.id)]</field>
    </record>

    <record id="rule_ai_wait_own" model="ir.rule">
        <field name="name">AI waits: supervised only</field>
        <field name="model_id" ref="model_ai_wait"/>
        <field name="domain_force">[('run_id.supervisor_id', '=', user.id)]</field>
    </record>

    <record id="rule_ai_overview_own" model="ir.rule">
        <field name="name">AI overviews: own only</field>
        <field name="model_id" ref="model_ai_overview"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>

    <record id="rule_ai_memory_own" model="ir.rule">
        <field name="name">AI memories: own only</field>
        <field name="model_id" ref="model_ai_memory"/>
        <field name="domain_force">['|', '|', ('user_id', '=', user.id), ('requester_id', '=', user.id), ('agent_id.supervisor_id', '=', user.id)]</field>
    </record>

    <record id="rule_ai_memory_link_own" model="ir.rule">
        <field name="name">AI memory links: own only</field>
        <field name="model_id" ref="model_ai_memory_link"/>
        <field name="domain_force">['|', '|', ('memory_id.user_id', '=', user.id), ('memory_id.requester_id', '=', user.id), ('memory_id.agent_id.supervisor_id', '=', user.id)]</field>
    </record>

    <record id="rule_ai_call_trial_own" model="ir.rule">
        <field name="name">AI call trials: own only</field>
        <field name="model_id" ref="model_ai_call_trial"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>

    <record id="rule_ai_mcp_connection_own" model="ir.rule">
        <field name="name">AI connections: own</field>
        <field name="model_id" ref="model_ai_mcp_connection"/>
        <field name="domain_force">[('user_id', '=', user.id)]</field>
        <field name="groups" eval="[(4, ref('group_ai_user'))]"/>
    </record>

    <record id="rule_ai_mcp_connection_admin" model="ir.rule">
        <field name="name">AI connections: administrators see all</field>
        <field name="model_id" ref="model_ai_mcp_connection"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="rule_ai_mcp_key_own" model="ir.rule">
        <field name="name">AI key wizards: own only</field>
        <field name="model_id" ref="model_ai_mcp_key"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>

    <record id="rule_ai_pilot_wizard_own" model="ir.rule">
        <field name="name">AI pilot wizards: own only</field>
        <field name="model_id" ref="model_ai_pilot_wizard"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
</odoo>
