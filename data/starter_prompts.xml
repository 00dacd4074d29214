<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="prompt_any_record" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Summarize this record and its history</field>
        <field name="page">record</field>
    </record>

    <record id="prompt_any_selection" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Summarize the selected records</field>
        <field name="page">selection</field>
    </record>

    <record id="prompt_any_list" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Summarize this list</field>
        <field name="page">list</field>
    </record>

    <record id="prompt_sale_order_record" model="ai.starter.prompt" forcecreate="0">
        <field name="name">What is on this order, and what is left to invoice?</field>
        <field name="page">record</field>
        <field name="model_name">sale.order</field>
    </record>

    <record id="prompt_sale_order_list" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Total these by salesperson</field>
        <field name="page">list</field>
        <field name="model_name">sale.order</field>
    </record>

    <record id="prompt_account_move_record" model="ai.starter.prompt" forcecreate="0">
        <field name="name">What is still to be paid on this, and when is it due?</field>
        <field name="page">record</field>
        <field name="model_name">account.move</field>
    </record>

    <record id="prompt_account_move_list" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Total what is unpaid here, by customer</field>
        <field name="page">list</field>
        <field name="model_name">account.move</field>
    </record>

    <record id="prompt_crm_lead_record" model="ai.starter.prompt" forcecreate="0">
        <field name="name">What should be the next step on this opportunity?</field>
        <field name="page">record</field>
        <field name="model_name">crm.lead</field>
    </record>

    <record id="prompt_crm_lead_list" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Show the expected revenue of these by stage</field>
        <field name="page">list</field>
        <field name="model_name">crm.lead</field>
    </record>

    <record id="prompt_project_task_list" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Which of these are past their deadline?</field>
        <field name="page">list</field>
        <field name="model_name">project.task</field>
    </record>

    <record id="prompt_res_partner_list" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Count these by country</field>
        <field name="page">list</field>
        <field name="model_name">res.partner</field>
    </record>

    <record id="prompt_follow_up" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Schedule a follow-up on this for tomorrow</field>
        <field name="page">record</field>
        <field name="needs_write" eval="True"/>
    </record>

    <record id="prompt_sale_order_anywhere" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Show this quarter's confirmed sales by month</field>
        <field name="page">anywhere</field>
        <field name="model_name">sale.order</field>
    </record>

    <record id="prompt_account_move_anywhere" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Which customers have overdue invoices?</field>
        <field name="page">anywhere</field>
        <field name="model_name">account.move</field>
    </record>

    <record id="prompt_crm_lead_anywhere" model="ai.starter.prompt" forcecreate="0">
        <field name="name">What are my open opportunities?</field>
        <field name="page">anywhere</field>
        <field name="model_name">crm.lead</field>
    </record>

    <record id="prompt_project_task_anywhere" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Which of my tasks are due this week?</field>
        <field name="page">anywhere</field>
        <field name="model_name">project.task</field>
    </record>

    <record id="prompt_res_partner_anywhere" model="ai.starter.prompt" forcecreate="0">
        <field name="name">Which contacts were added this month?</field>
        <field name="page">anywhere</field>
        <field name="model_name">res.partner</field>
    </record>
</odoo>
