<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ir_actions_server_view_form" model="ir.ui.view">
        <field name="name">ir.actions.server.form.ai_gate</field>
        <field name="model">ir.actions.server</field>
        <field name="inherit_id" ref="base.view_server_action_form"/>
        <field name="arch" type="xml">
            <xpath expr="//field[@name='state']/.." position="after">
                <group invisible="state != 'ai_gate_queue'">
                    <field name="ai_task_id" required="state == 'ai_gate_queue'" options="{'no_create': True}"/>
                </group>
            </xpath>
        </field>
    </record>
</odoo>
