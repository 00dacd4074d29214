<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="role_purchasing" model="ai.role">
        <field name="name">Purchasing</field>
        <field name="code">purchasing</field>
        <field name="sequence">50</field>
        <field name="model_name">purchase.order</field>
        <field name="description">Write requests for quotation, confirm or cancel them, create their draft bills, and keep vendors' prices up to date. A confirmed order takes notes and activities, but its fields stay closed. Approving an order is left to people.</field>
    </record>

    <record id="role_purchasing_rule_request" model="ai.role.rule">
        <field name="role_id" ref="role_purchasing"/>
        <field name="name">Requests for quotation, until they are confirmed</field>
        <field name="model_name">purchase.order</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="condition">[('state', 'in', ['draft', 'sent'])]</field>
        <field name="field_names">order_line, date_planned</field>
    </record>

    <record id="role_purchasing_rule_line" model="ai.role.rule">
        <field name="role_id" ref="role_purchasing"/>
        <field name="name">The lines of those requests</field>
        <field name="model_name">purchase.order.line</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="perm_delete" eval="True"/>
        <field name="condition">[('order_id.state', 'in', ['draft', 'sent'])]</field>
    </record>

    <record id="role_purchasing_rule_vendor_price" model="ai.role.rule">
        <field name="role_id" ref="role_purchasing"/>
        <field name="name">Vendors' prices</field>
        <field name="model_name">product.supplierinfo</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
    </record>

    <record id="role_purchasing_action_confirm" model="ai.role.action">
        <field name="role_id" ref="role_purchasing"/>
        <field name="name">Confirm a request for quotation</field>
        <field name="model_name">purchase.order</field>
        <field name="method">button_confirm</field>
        <field name="condition">[('state', 'in', ['draft', 'sent'])]</field>
    </record>

    <record id="role_purchasing_action_bill_order" model="ai.role.action">
        <field name="role_id" ref="role_purchasing"/>
        <field name="name">Create the draft bill of a confirmed purchase order</field>
        <field name="model_name">purchase.order</field>
        <field name="method">action_create_invoice</field>
        <field name="condition">[('state', 'in', ['purchase', 'done'])]</field>
    </record>

    <record id="role_purchasing_action_cancel" model="ai.role.action">
        <field name="role_id" ref="role_purchasing"/>
        <field name="name">Cancel a request or a purchase order</field>
        <field name="model_name">purchase.order</field>
        <field name="method">button_cancel</field>
        <field name="condition">[('state', 'not in', ['done', 'cancel'])]</field>
    </record>

    <record id="role_purchasing_action_draft" model="ai.role.action">
        <field name="role_id" ref="role_purchasing"/>
        <field name="name">Set a cancelled purchase order back to a request</field>
        <field name="model_name">purchase.order</field>
        <field name="method">button_draft</field>
        <field name="condition">[('state', '=', 'cancel')]</field>
    </record>
</odoo>
