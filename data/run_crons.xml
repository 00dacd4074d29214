<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <!-- Sending a message triggers both. The interval only bounds how long a dead worker's run can go unnoticed. -->
    <record id="cron_runs_first" model="ir.cron">
        <field name="name">AI: Execute Runs (1)</field>
        <field name="model_id" ref="model_ai_run"/>
        <field name="state">code</field>
        <field name="code">model._cron_execute()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">5</field>
        <field name="interval_type">minutes</field>
        <field name="numbercall">-1</field>
        <field name="priority">1</field>
    </record>

    <record id="cron_runs_second" model="ir.cron">
        <field name="name">AI: Execute Runs (2)</field>
        <field name="model_id" ref="model_ai_run"/>
        <field name="state">code</field>
        <field name="code">model._cron_execute()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">5</field>
        <field name="interval_type">minutes</field>
        <field name="numbercall">-1</field>
        <field name="priority">1</field>
    </record>

    <!-- Each task triggers this at its own time. The interval bounds how late a deadline is noticed. -->
    <record id="cron_tasks" model="ir.cron">
        <field name="name">AI: Start Tasks</field>
        <field name="model_id" ref="model_ai_task"/>
        <field name="state">code</field>
        <field name="code">model._cron_attend()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">5</field>
        <field name="interval_type">minutes</field>
        <field name="numbercall">-1</field>
        <field name="priority">0</field>
    </record>
</odoo>
