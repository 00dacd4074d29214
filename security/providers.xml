<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="access_ai_provider_admin" model="ir.model.access">
        <field name="name">ai provider admin</field>
        <field name="model_id" ref="model_ai_provider"/>
        <field name="group_id" ref="group_ai_admin"/>
        <field name="perm_read" eval="True"/>
        <field name="perm_write" eval="False"/>
        <field name="perm_create" eval="False"/>
        <field name="perm_unlink" eval="False"/>
    </record>

    <record id="access_ai_provider_system" model="ir.model.access">
        <field name="name">ai provider system</field>
        <field name="model_id" ref="model_ai_provider"/>
        <field name="group_id" ref="base.group_system"/>
        <field name="perm_read" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="perm_create" eval="True"/>
        <field name="perm_unlink" eval="True"/>
    </record>
</odoo>
