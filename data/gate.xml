<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <!-- Declared, and first, so that uninstalling removes it after all that would write it again. -->
    <record id="parameter_revision" model="ir.config_parameter">
        <field name="key">ai_gate.revision</field>
        <field name="value">0</field>
    </record>

    <record id="capability_ask" model="ai.capability">
        <field name="code">ask</field>
        <field name="name">Ask</field>
        <field name="description">Look up models and skills, keep memories, and offer choices.</field>
        <field name="sequence">5</field>
        <field name="enabled" eval="True"/>
    </record>

    <record id="capability_read" model="ai.capability">
        <field name="code">read</field>
        <field name="name">Read</field>
        <field name="description">Search, read and total records.</field>
        <field name="sequence">10</field>
        <field name="enabled" eval="True"/>
    </record>

    <record id="capability_navigate" model="ai.capability">
        <field name="code">navigate</field>
        <field name="name">Navigate</field>
        <field name="description">Open screens that the user may see.</field>
        <field name="sequence">15</field>
        <field name="enabled" eval="True"/>
    </record>

    <record id="capability_write" model="ai.capability">
        <field name="code">write</field>
        <field name="name">Write</field>
        <field name="description">Create and change records, where the Access Policy allows it.</field>
        <field name="sequence">20</field>
    </record>

    <record id="capability_delete" model="ai.capability">
        <field name="code">delete</field>
        <field name="name">Delete</field>
        <field name="description">Delete records, where the Access Policy allows it.</field>
        <field name="sequence">25</field>
    </record>

    <record id="capability_action" model="ai.capability">
        <field name="code">action</field>
        <field name="name">Action</field>
        <field name="description">Press the buttons listed under Allowed Actions.</field>
        <field name="sequence">30</field>
    </record>

    <record id="capability_export" model="ai.capability">
        <field name="code">export</field>
        <field name="name">Export</field>
        <field name="description">Export records to spreadsheets, and print their reports.</field>
        <field name="sequence">32</field>
    </record>

    <record id="capability_email" model="ai.capability">
        <field name="code">email</field>
        <field name="name">E-mail</field>
        <field name="description">Send e-mail from records that the Access Policy lets it change. A person confirms each.</field>
        <field name="sequence">33</field>
    </record>

    <record id="capability_web" model="ai.capability">
        <field name="code">web</field>
        <field name="name">Web</field>
        <field name="description">Search the web and fetch pages.</field>
        <field name="sequence">35</field>
    </record>

    <record id="capability_mcp" model="ai.capability">
        <field name="code">mcp</field>
        <field name="name">MCP</field>
        <field name="description">Call the tools of MCP servers.</field>
        <field name="sequence">40</field>
    </record>

    <record id="capability_files" model="ai.capability">
        <field name="code">files</field>
        <field name="name">Files</field>
        <field name="description">Read and write files in a folder on the server.</field>
        <field name="sequence">45</field>
    </record>

    <record id="capability_shell" model="ai.capability">
        <field name="code">shell</field>
        <field name="name">Shell</field>
        <field name="description">Run commands on the server.</field>
        <field name="sequence">50</field>
    </record>

    <record id="capability_customize" model="ai.capability">
        <field name="code">customize</field>
        <field name="name">Customize</field>
        <field name="description">Change views, and add fields and models.</field>
        <field name="sequence">55</field>
        <field name="group_ids" eval="[(4, ref('group_ai_admin'))]"/>
    </record>

    <record id="capability_setup" model="ai.capability">
        <field name="code">setup</field>
        <field name="name">Setup</field>
        <field name="description">Find and install apps.</field>
        <field name="sequence">60</field>
        <field name="enabled" eval="True"/>
        <field name="group_ids" eval="[(4, ref('base.group_system'))]"/>
    </record>

    <record id="agent_assistant" model="ai.agent" forcecreate="0">
        <field name="name">Assistant</field>
        <field name="sequence">1</field>
        <field name="capability_ids" model="ai.capability" search="[]"/>
    </record>

    <record id="activity_decide" model="mail.activity.type">
        <field name="name">Confirm or Reject</field>
        <field name="res_model">ai.pending.write</field>
        <field name="icon">fa-check-square-o</field>
    </record>

    <record id="activity_paused" model="mail.activity.type">
        <field name="name">Task Paused</field>
        <field name="res_model">ai.task</field>
        <field name="icon">fa-pause</field>
        <field name="decoration_type">danger</field>
    </record>

    <record id="activity_suspended" model="mail.activity.type">
        <field name="name">Grant Suspended</field>
        <field name="res_model">ai.grant</field>
        <field name="icon">fa-pause</field>
        <field name="decoration_type">warning</field>
    </record>

    <record id="activity_answer" model="mail.activity.type">
        <field name="name">Answer an Agent</field>
        <field name="res_model">ai.wait</field>
        <field name="icon">fa-question-circle</field>
    </record>

    <record id="activity_scenario_failed" model="mail.activity.type">
        <field name="name">Scenario Failed</field>
        <field name="res_model">ai.scenario.suite</field>
        <field name="icon">fa-flask</field>
        <field name="decoration_type">danger</field>
    </record>

    <!-- An edit triggers this. The interval bounds how late any other change, or a provider that is back, is noticed. -->
    <record id="cron_knowledge" model="ir.cron">
        <field name="name">AI: Index Knowledge</field>
        <field name="model_id" ref="model_ai_knowledge_source"/>
        <field name="state">code</field>
        <field name="code">model._cron_index()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">5</field>
        <field name="interval_type">minutes</field>
        <field name="numbercall">-1</field>
        <field name="priority">20</field>
    </record>

    <record id="cron_digest" model="ir.cron">
        <field name="name">AI: Send Daily Digests</field>
        <field name="model_id" ref="model_ai_overview"/>
        <field name="state">code</field>
        <field name="code">model._cron_send_digests()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">1</field>
        <field name="interval_type">days</field>
        <field name="numbercall">-1</field>
        <field name="nextcall" eval="(DateTime.now() + timedelta(days=1)).strftime('%Y-%m-%d 05:00:00')"/>
    </record>

    <record id="cron_scenarios" model="ir.cron">
        <field name="name">AI: Run Scenarios</field>
        <field name="model_id" ref="model_ai_scenario_suite"/>
        <field name="state">code</field>
        <field name="code">model._cron_run()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">1</field>
        <field name="interval_type">days</field>
        <field name="numbercall">-1</field>
        <field name="nextcall" eval="(DateTime.now() + timedelta(days=1)).strftime('%Y-%m-%d 02:00:00')"/>
    </record>

    <record id="cron_expire_proposals" model="ir.cron">
        <field name="name">AI: Expire Proposals</field>
        <field name="model_id" ref="model_ai_pending_write"/>
        <field name="state">code</field>
        <field name="code">model._cron_expire()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">15</field>
        <field name="interval_type">minutes</field>
        <field name="numbercall">-1</field>
    </record>

    <record id="cron_retention" model="ir.cron">
        <field name="name">AI: Delete Old Details</field>
        <field name="model_id" ref="model_ai_retention"/>
        <field name="state">code</field>
        <field name="code">model._cron_clean()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">1</field>
        <field name="interval_type">days</field>
        <field name="numbercall">-1</field>
    </record>
</odoo>
