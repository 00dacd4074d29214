<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="role_invoicing" model="ai.role">
        <field name="name">Invoicing</field>
        <field name="code">invoicing</field>
        <field name="sequence">40</field>
        <field name="model_name">account.move</field>
        <field name="description">Write and post invoices and bills, register their payments, and make credit notes. A posted invoice takes notes and activities, but cannot be changed or reset to draft. Other journal entries stay closed.</field>
    </record>

    <!-- These fields rewrite the invoice's own journal items. -->
    <record id="role_invoicing_rule_invoice" model="ai.role.rule">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Invoices, bills and credit notes, while they are drafts</field>
        <field name="model_name">account.move</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="condition">[('state', '=', 'draft'), ('move_type', '!=', 'entry')]</field>
        <field name="field_names">invoice_line_ids, partner_id, invoice_date, invoice_date_due, date, delivery_date, invoice_payment_term_id, payment_reference, ref, currency_id, journal_id, fiscal_position_id</field>
    </record>

    <record id="role_invoicing_rule_line" model="ai.role.rule">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">The lines of those drafts</field>
        <field name="model_name">account.move.line</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="perm_delete" eval="True"/>
        <field name="condition">[('parent_state', '=', 'draft'), ('move_id.move_type', '!=', 'entry')]</field>
    </record>

    <record id="role_invoicing_action_invoice_order" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Invoice a confirmed sales order, or ask for a down payment</field>
        <field name="model_name">sale.order</field>
        <field name="method">sale.action_view_sale_advance_payment_inv</field>
        <field name="condition">[('state', '=', 'sale')]</field>
    </record>

    <record id="role_invoicing_action_invoice_order_dialog" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Create the draft invoice, in that dialog</field>
        <field name="model_name">sale.advance.payment.inv</field>
        <field name="method">create_invoices</field>
    </record>

    <record id="role_invoicing_action_bill_order" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Create the draft bill of a confirmed purchase order</field>
        <field name="model_name">purchase.order</field>
        <field name="method">action_create_invoice</field>
        <field name="condition">[('state', 'in', ['purchase', 'done'])]</field>
    </record>

    <record id="role_invoicing_action_post" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Post an invoice, a bill or a credit note</field>
        <field name="model_name">account.move</field>
        <field name="method">action_post</field>
        <field name="condition">[('state', '=', 'draft'), ('move_type', '!=', 'entry')]</field>
    </record>

    <record id="role_invoicing_action_cancel" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Cancel a draft invoice or bill</field>
        <field name="model_name">account.move</field>
        <field name="method">button_cancel</field>
        <field name="condition">[('state', '=', 'draft'), ('move_type', '!=', 'entry')]</field>
    </record>

    <record id="role_invoicing_action_pay" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Register the payment of a posted invoice or bill</field>
        <field name="model_name">account.move</field>
        <field name="method">action_register_payment</field>
        <field name="condition">[('state', '=', 'posted'), ('move_type', '!=', 'entry')]</field>
    </record>

    <record id="role_invoicing_action_pay_dialog" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Create the payment, in that dialog</field>
        <field name="model_name">account.payment.register</field>
        <field name="method">action_create_payments</field>
    </record>

    <record id="role_invoicing_action_match" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Match an outstanding payment or credit with an invoice</field>
        <field name="model_name">account.move</field>
        <field name="method">js_assign_outstanding_line</field>
        <field name="kwarg_names">line_id</field>
        <field name="condition">[('state', '=', 'posted'), ('move_type', '!=', 'entry')]</field>
    </record>

    <record id="role_invoicing_action_credit" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Make a credit note for a posted invoice or bill</field>
        <field name="model_name">account.move</field>
        <field name="method">action_reverse</field>
        <field name="condition">[('state', '=', 'posted'), ('move_type', '!=', 'entry')]</field>
    </record>

    <record id="role_invoicing_action_credit_dialog" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Create the credit note, in that dialog</field>
        <field name="model_name">account.move.reversal</field>
        <field name="method">refund_moves</field>
    </record>

    <record id="role_invoicing_action_credit_and_copy_dialog" model="ai.role.action">
        <field name="role_id" ref="role_invoicing"/>
        <field name="name">Credit it in full and start a new draft, in that dialog</field>
        <field name="model_name">account.move.reversal</field>
        <field name="method">modify_moves</field>
    </record>
</odoo>
