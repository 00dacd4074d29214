<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_email_view_form" model="ir.ui.view">
        <field name="name">ai.email.form</field>
        <field name="model">ai.email</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0">
                <sheet>
                    <div class="oe_title">
                        <h1><field name="name"/></h1>
                    </div>
                    <group>
                        <field name="email_from"/>
                        <field name="agent_id" string="To the Agent"/>
                        <field name="create_date" string="Received on"/>
                    </group>
                </sheet>
                <div class="oe_chatter"><field name="message_ids"/></div>
            </form>
        </field>
    </record>
</odoo>
