<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="skill_overdue_invoices" model="ai.skill" forcecreate="0">
        <field name="name">Overdue invoices</field>
        <field name="code">overdue_invoices</field>
        <field name="model_name">account.move</field>
        <field name="description">Who owes us money, what is unpaid or late, and what we owe</field>
        <field name="instructions">Invoices, bills and journal entries are all account.move. An invoice is overdue if it is posted, not fully paid, and due before today.
What is still owed is amount_residual_signed, in the company's currency. amount_total is what was invoiced.
Call read_group with:
{"model": "account.move", "filters": [{"field": "move_type", "value": "out_invoice"}, {"field": "state", "value": "posted"}, {"field": "payment_state", "op": "in", "value": ["not_paid", "partial"]}, {"field": "invoice_date_due", "op": "&lt;", "value": "today"}], "groupby": ["commercial_partner_id"], "aggregates": ["amount_residual_signed:sum"]}
For all unpaid invoices, leave out the due date. Open credit notes (out_refund) are not deducted here. For what we owe, use in_invoice; its amounts are negative.</field>
    </record>

    <record id="skill_confirmed_sales" model="ai.skill" forcecreate="0">
        <field name="name">Confirmed sales</field>
        <field name="code">confirmed_sales</field>
        <field name="model_name">sale.order</field>
        <field name="description">How much was sold, by whom, to whom and when; best-selling products</field>
        <field name="instructions">Only a sale.order in the state "sale" is a sale. "draft" and "sent" are quotations, and "cancel" is nothing.
Its date is date_order. amount_untaxed is without tax and amount_total with it: say which you give.
Call read_group with:
{"model": "sale.order", "filters": [{"field": "state", "value": "sale"}], "groupby": ["user_id", "date_order:month"], "aggregates": ["amount_untaxed:sum"]}
For products, group sale.order.line by product_id, with state "sale" and product_id set. Sum price_subtotal for value, or product_uom_qty for quantity.
Sales are not revenue: what was invoiced is in account.move.</field>
    </record>

    <record id="skill_pipeline" model="ai.skill" forcecreate="0">
        <field name="name">Pipeline</field>
        <field name="code">pipeline</field>
        <field name="model_name">crm.lead</field>
        <field name="description">Open, won and lost opportunities, and expected revenue</field>
        <field name="instructions">Leads and opportunities are both crm.lead. The pipeline has only the type "opportunity".
A won opportunity stays in it, in a stage with is_won. A lost one is archived: find those with active false and probability 0.
expected_revenue is the full value, and prorated_revenue is weighted by probability. For "my", filter user_id by the user's id.
For the open pipeline, call read_group with:
{"model": "crm.lead", "filters": [{"field": "type", "value": "opportunity"}, {"field": "stage_id.is_won", "value": false}], "groupby": ["stage_id"], "aggregates": ["expected_revenue:sum", "prorated_revenue:sum"]}</field>
    </record>

    <record id="skill_stock_on_hand" model="ai.skill" forcecreate="0">
        <field name="name">Stock on hand</field>
        <field name="code">stock_on_hand</field>
        <field name="model_name">stock.quant</field>
        <field name="description">How much of a product there is, and where</field>
        <field name="instructions">For a few products, read product.product: qty_available is on hand, free_qty is not yet reserved, and virtual_available is the forecast. These cannot be summed, sorted or grouped.
For totals and rankings use stock.quant, in internal locations only. The other locations are counterparts, and with them every product adds up to zero.
Call read_group with:
{"model": "stock.quant", "filters": [{"field": "location_id.usage", "value": "internal"}], "groupby": ["product_id"], "aggregates": ["quantity:sum"], "order": "quantity:sum desc"}
Each quantity is in its product's own unit, so do not add up different products.</field>
    </record>
</odoo>
