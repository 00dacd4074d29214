<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="module_category_ai" model="ir.module.category">
        <field name="name">AI</field>
        <field name="description">Who may use the assistant, and who decides what it may do.</field>
        <field name="parent_id" ref="base.module_category_productivity"/>
    </record>

    <record id="group_ai_user" model="res.groups">
        <field name="name">User</field>
        <field name="category_id" ref="module_category_ai"/>
        <field name="implied_ids" eval="[(4, ref('base.group_user'))]"/>
        <field name="comment">Uses the assistant, within their own access rights.</field>
    </record>

    <record id="group_ai_admin" model="res.groups">
        <field name="name">Administrator</field>
        <field name="category_id" ref="module_category_ai"/>
        <field name="implied_ids" eval="[(4, ref('group_ai_user'))]"/>
        <field name="comment">Sets capabilities and policy, and monitors the assistant.</field>
    </record>

    <data noupdate="1">
        <record id="base.user_admin" model="res.users">
            <field name="groups_id" eval="[(4, ref('group_ai_admin'))]"/>
        </record>
    </data>
</odoo>
