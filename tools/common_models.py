"""The models that people ask about every day."""

#: Small models invent names unless they are shown the common ones: what each model holds, and its usual fields.
COMMON_MODELS = {
    "res.partner": (
        "contacts, companies, customers",
        (
            "name",
            "email",
            "phone",
            "website",
            "street",
            "zip",
            "city",
            "function (job)",
            "parent_id (employer)",
            "is_company",
        ),
    ),
    "sale.order": (
        "quotations (state draft or sent) and confirmed sales orders (state sale)",
        (
            "name",
            "partner_id",
            "user_id",
            "state",
            "date_order",
            "amount_untaxed (without tax)",
            "amount_total",
            "order_line",
            "client_order_ref (customer's reference)",
        ),
    ),
    "sale.order.line": ("the lines of an order", ("product_id", "product_uom_qty", "price_unit")),
    "crm.lead": (
        "leads (type lead) and opportunities (type opportunity)",
        ("name", "partner_id", "user_id", "stage_id", "expected_revenue"),
    ),
    "account.move": (
        "invoices (move_type out_invoice), bills (in_invoice)",
        ("name", "partner_id", "state", "invoice_date", "amount_total", "amount_residual (unpaid)"),
    ),
    "product.product": ("products, with their prices", ("name", "default_code", "lst_price (sales price)")),
    "purchase.order": ("purchases", ("name", "partner_id", "state", "amount_total")),
    "stock.picking": ("deliveries, receipts", ("name", "partner_id", "state", "scheduled_date")),
    "project.task": ("tasks", ("name", "project_id", "user_ids", "stage_id", "date_deadline")),
    "hr.employee": ("our own employees", ("name", "job_title", "department_id", "work_email")),
}
