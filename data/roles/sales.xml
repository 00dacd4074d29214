<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="role_sales" model="ai.role">
        <field name="name">Sales</field>
        <field name="code">sales</field>
        <field name="sequence">30</field>
        <field name="model_name">sale.order</field>
        <field name="description">Write quotations, confirm or cancel them, create their draft invoices, and keep products and prices up to date. A confirmed order takes notes and activities, but its fields stay closed.</field>
    </record>

    <record id="role_sales_rule_quotation" model="ai.role.rule">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Quotations, until they are confirmed</field>
        <field name="model_name">sale.order</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="condition">[('state', 'in', ['draft', 'sent'])]</field>
        <field name="field_names">order_line, sale_order_option_ids, sale_order_template_id</field>
    </record>

    <record id="role_sales_rule_line" model="ai.role.rule">
        <field name="role_id" ref="role_sales"/>
        <field name="name">The lines of those quotations</field>
        <field name="model_name">sale.order.line</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="perm_delete" eval="True"/>
        <field name="condition">[('state', 'in', ['draft', 'sent'])]</field>
    </record>

    <record id="role_sales_rule_option" model="ai.role.rule">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Their optional products</field>
        <field name="model_name">sale.order.option</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="perm_delete" eval="True"/>
        <field name="condition">[('order_id.state', 'in', ['draft', 'sent'])]</field>
    </record>

    <!-- These fields are kept on the product's variant. -->
    <record id="role_sales_rule_product" model="ai.role.rule">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Products and their sales prices</field>
        <field name="model_name">product.template</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="field_names">default_code, barcode, weight, volume</field>
    </record>

    <record id="role_sales_rule_variant" model="ai.role.rule">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Product variants</field>
        <field name="model_name">product.product</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
    </record>

    <record id="role_sales_rule_pricelist" model="ai.role.rule">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Pricelists</field>
        <field name="model_name">product.pricelist</field>
        <field name="perm_write" eval="True"/>
        <field name="field_names">item_ids</field>
    </record>

    <record id="role_sales_rule_pricelist_item" model="ai.role.rule">
        <field name="role_id" ref="role_sales"/>
        <field name="name">The prices in pricelists</field>
        <field name="model_name">product.pricelist.item</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
    </record>

    <record id="role_sales_action_confirm" model="ai.role.action">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Confirm a quotation</field>
        <field name="model_name">sale.order</field>
        <field name="method">action_confirm</field>
        <field name="condition">[('state', 'in', ['draft', 'sent'])]</field>
    </record>

    <record id="role_sales_action_update_prices" model="ai.role.action">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Update a quotation's prices from its pricelist</field>
        <field name="model_name">sale.order</field>
        <field name="method">action_update_prices</field>
        <field name="condition">[('state', 'in', ['draft', 'sent'])]</field>
    </record>

    <record id="role_sales_action_discount" model="ai.role.action">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Give a discount on a quotation</field>
        <field name="model_name">sale.order</field>
        <field name="method">action_open_discount_wizard</field>
        <field name="condition">[('state', 'in', ['draft', 'sent'])]</field>
    </record>

    <record id="role_sales_action_discount_dialog" model="ai.role.action">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Apply the discount, in that dialog</field>
        <field name="model_name">sale.order.discount</field>
        <field name="method">action_apply_discount</field>
    </record>

    <record id="role_sales_action_invoice_order" model="ai.role.action">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Invoice a confirmed sales order, or ask for a down payment</field>
        <field name="model_name">sale.order</field>
        <field name="method">sale.action_view_sale_advance_payment_inv</field>
        <field name="condition">[('state', '=', 'sale')]</field>
    </record>

    <record id="role_sales_action_invoice_order_dialog" model="ai.role.action">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Create the draft invoice, in that dialog</field>
        <field name="model_name">sale.advance.payment.inv</field>
        <field name="method">create_invoices</field>
    </record>

    <record id="role_sales_action_cancel" model="ai.role.action">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Cancel a quotation or a sales order</field>
        <field name="model_name">sale.order</field>
        <field name="method">action_cancel</field>
        <field name="condition">[('state', '!=', 'cancel')]</field>
    </record>

    <record id="role_sales_action_cancel_dialog" model="ai.role.action">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Cancel it without an e-mail, in that dialog</field>
        <field name="model_name">sale.order.cancel</field>
        <field name="method">action_cancel</field>
    </record>

    <record id="role_sales_action_draft" model="ai.role.action">
        <field name="role_id" ref="role_sales"/>
        <field name="name">Set a cancelled order back to a quotation</field>
        <field name="model_name">sale.order</field>
        <field name="method">action_draft</field>
        <field name="condition">[('state', '=', 'cancel')]</field>
    </record>
</odoo>
