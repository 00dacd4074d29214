<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="skill_bills_and_orders" model="ai.skill" forcecreate="0">
        <field name="name">Bills and orders from files</field>
        <field name="code">bills_and_orders</field>
        <field name="model_name">account.move</field>
        <field name="description">Entering a vendor's bill or a customer's purchase order from its file</field>
        <field name="instructions">For a vendor's bill, first call create_from_file with only its attachment_id. If the file holds an electronic invoice, that is all.
Otherwise read the file with read_attachment, and search res.partner for the vendor, by its VAT number or its name. Then call create_from_file with:
{"attachment_id": 7, "values": {"partner_id": 12, "ref": "the vendor's invoice number", "invoice_date": "2026-01-31", "invoice_line_ids": [{"name": "Paper", "quantity": 2, "price_unit": 4.5, "tax_ids": ["21%"]}]}, "total": 10.89, "bank_account": "the account to pay to"}
Prices are without tax. Search account.tax for the purchase tax of each rate. Give currency_id if it is not the company's, and move_type in_refund for a credit note.
For a customer's purchase order, the model is sale.order, and the values are partner_id, client_order_ref, and order_line with product_id, product_uom_qty and price_unit.
Copy the total from the document. Never work it out, and never change a line to make it fit. Tell the user of every warning. Never post or confirm the draft.</field>
    </record>
</odoo>
