<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <!-- What each job looks up or links to, besides the records that its role changes. -->
    <record id="role_contacts" model="ai.role">
        <field name="read_model_names">
            res.company res.partner.title res.partner.industry mail.activity
        </field>
    </record>

    <record id="role_crm" model="ai.role">
        <field name="read_model_names">
            res.company res.partner res.partner.title mail.activity calendar.event
            crm.stage crm.team crm.lost.reason crm.recurring.plan utm.campaign utm.medium utm.source
        </field>
    </record>

    <record id="role_sales" model="ai.role">
        <field name="read_model_names">
            res.company res.partner mail.activity crm.team crm.tag utm.campaign utm.medium utm.source
            sale.report sale.order.template sale.order.template.line sale.order.template.option
            product.category product.tag product.packaging product.attribute product.attribute.value
            product.template.attribute.line product.template.attribute.value
            account.move account.move.line account.tax account.tax.group account.tax.repartition.line
            account.payment.term account.payment.term.line
            account.fiscal.position account.incoterms account.analytic.account stock.warehouse
        </field>
    </record>

    <record id="role_invoicing" model="ai.role">
        <field name="read_model_names">
            res.company res.partner res.partner.bank res.bank mail.activity product.template product.product
            account.invoice.report account.account account.journal account.payment account.payment.method
            account.payment.method.line account.tax account.tax.group account.tax.repartition.line
            account.payment.term account.payment.term.line
            account.fiscal.position account.incoterms account.analytic.account
            sale.order sale.order.line purchase.order purchase.order.line
        </field>
    </record>

    <record id="role_purchasing" model="ai.role">
        <field name="read_model_names">
            res.company res.partner mail.activity purchase.report
            product.template product.product product.category product.packaging
            account.move account.move.line account.tax account.tax.group account.tax.repartition.line
            account.payment.term account.payment.term.line
            account.fiscal.position account.incoterms account.analytic.account stock.picking.type
        </field>
    </record>

    <record id="role_inventory" model="ai.role">
        <field name="read_model_names">
            res.company res.partner mail.activity product.category product.tag product.packaging
            stock.warehouse stock.location stock.picking.type stock.route stock.quant.package stock.package
        </field>
    </record>

    <record id="role_projects" model="ai.role">
        <field name="read_model_names">
            res.company res.partner mail.activity project.project project.task.type report.project.task.user
        </field>
    </record>
</odoo>
