<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="role_inventory" model="ai.role">
        <field name="name">Inventory</field>
        <field name="code">inventory</field>
        <field name="sequence">60</field>
        <field name="model_name">stock.picking</field>
        <field name="description">Prepare and validate deliveries, receipts and internal transfers, make backorders and returns, count stock, and keep products up to date. A finished transfer takes notes and activities, but its fields stay closed.</field>
    </record>

    <record id="role_inventory_rule_transfer" model="ai.role.rule">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Transfers, until they are done or cancelled</field>
        <field name="model_name">stock.picking</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="condition">[('state', 'not in', ['done', 'cancel'])]</field>
        <field name="field_names">move_ids, move_ids_without_package, move_line_ids, move_line_ids_without_package, scheduled_date, partner_id, picking_type_id, location_id, location_dest_id</field>
    </record>

    <!-- A quantity reserves stock. -->
    <record id="role_inventory_rule_move" model="ai.role.rule">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">The products and quantities of those transfers</field>
        <field name="model_name">stock.move</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="condition">[('state', 'not in', ['done', 'cancel']), ('picking_id.state', 'not in', ['done', 'cancel'])]</field>
        <field name="field_names">quantity, picked, product_uom_qty, move_line_ids, lot_ids</field>
    </record>

    <record id="role_inventory_rule_draft_move" model="ai.role.rule">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">The products of a draft transfer</field>
        <field name="model_name">stock.move</field>
        <field name="perm_delete" eval="True"/>
        <field name="condition">[('state', '=', 'draft'), ('picking_id.state', '=', 'draft')]</field>
    </record>

    <record id="role_inventory_rule_move_line" model="ai.role.rule">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Their details, such as lots and shelves</field>
        <field name="model_name">stock.move.line</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="perm_delete" eval="True"/>
        <field name="condition">[('state', 'not in', ['done', 'cancel']), ('picking_id.state', 'not in', ['done', 'cancel'])]</field>
        <field name="field_names">quantity, picked, lot_id, lot_name, location_id, location_dest_id</field>
    </record>

    <record id="role_inventory_rule_lot" model="ai.role.rule">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Lots and serial numbers</field>
        <field name="model_name">stock.lot</field>
        <field name="perm_create" eval="True"/>
    </record>

    <!-- Changing a quant's product or location would move stock with no move. -->
    <record id="role_inventory_rule_count" model="ai.role.rule">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Counted quantities in your own locations</field>
        <field name="model_name">stock.quant</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="condition">[('location_id.usage', 'in', ['internal', 'transit'])]</field>
        <field name="only_field_names">inventory_quantity, inventory_diff_quantity, inventory_quantity_set, inventory_date, user_id</field>
    </record>

    <!-- These fields are kept on the product's variant. A cost can also revalue the stock. -->
    <record id="role_inventory_rule_product" model="ai.role.rule">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Products and their costs</field>
        <field name="model_name">product.template</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="field_names">default_code, barcode, weight, volume, standard_price</field>
    </record>

    <record id="role_inventory_rule_variant" model="ai.role.rule">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Product variants and their costs</field>
        <field name="model_name">product.product</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="field_names">standard_price</field>
    </record>

    <record id="role_inventory_action_confirm" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Mark a draft transfer as to do</field>
        <field name="model_name">stock.picking</field>
        <field name="method">action_confirm</field>
        <field name="condition">[('state', 'not in', ['done', 'cancel'])]</field>
    </record>

    <record id="role_inventory_action_reserve" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Reserve a transfer's products</field>
        <field name="model_name">stock.picking</field>
        <field name="method">action_assign</field>
        <field name="condition">[('state', 'not in', ['done', 'cancel'])]</field>
    </record>

    <record id="role_inventory_action_unreserve" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Release a transfer's reservation</field>
        <field name="model_name">stock.picking</field>
        <field name="method">do_unreserve</field>
        <field name="condition">[('state', 'not in', ['done', 'cancel'])]</field>
    </record>

    <record id="role_inventory_action_validate" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Validate a transfer</field>
        <field name="model_name">stock.picking</field>
        <field name="method">button_validate</field>
        <field name="condition">[('state', 'not in', ['done', 'cancel'])]</field>
    </record>

    <record id="role_inventory_action_backorder_dialog" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Create a backorder for the rest, in that dialog</field>
        <field name="model_name">stock.backorder.confirmation</field>
        <field name="method">process</field>
    </record>

    <record id="role_inventory_action_no_backorder_dialog" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Give up the rest, in that dialog</field>
        <field name="model_name">stock.backorder.confirmation</field>
        <field name="method">process_cancel_backorder</field>
    </record>

    <!-- Odoo asks this once, at a company's first delivery, and validates nothing until it is answered. -->
    <record id="role_inventory_action_sms_dialog" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Text the customer about this and later deliveries, if Odoo asks</field>
        <field name="model_name">confirm.stock.sms</field>
        <field name="method">send_sms</field>
    </record>

    <record id="role_inventory_action_no_sms_dialog" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Text no customer about deliveries, if Odoo asks</field>
        <field name="model_name">confirm.stock.sms</field>
        <field name="method">dont_send_sms</field>
    </record>

    <record id="role_inventory_action_cancel" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Cancel a transfer that is not done</field>
        <field name="model_name">stock.picking</field>
        <field name="method">action_cancel</field>
        <field name="condition">[('state', 'not in', ['done', 'cancel'])]</field>
    </record>

    <record id="role_inventory_action_return" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Return the products of a finished transfer</field>
        <field name="model_name">stock.picking</field>
        <field name="method">stock.act_stock_return_picking</field>
        <field name="condition">[('state', '=', 'done')]</field>
    </record>

    <record id="role_inventory_action_return_dialog" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Create the return, in that dialog</field>
        <field name="model_name">stock.return.picking</field>
        <field name="method">create_returns</field>
    </record>

    <record id="role_inventory_action_return_some_dialog" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Return the chosen quantities, in that dialog</field>
        <field name="model_name">stock.return.picking</field>
        <field name="method">action_create_returns</field>
    </record>

    <record id="role_inventory_action_return_all_dialog" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Return everything, in that dialog</field>
        <field name="model_name">stock.return.picking</field>
        <field name="method">action_create_returns_all</field>
    </record>

    <record id="role_inventory_action_apply_count" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Apply a counted quantity</field>
        <field name="model_name">stock.quant</field>
        <field name="method">action_apply_inventory</field>
    </record>

    <record id="role_inventory_action_keep_count_dialog" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Keep the count if stock has moved since, in that dialog</field>
        <field name="model_name">stock.inventory.conflict</field>
        <field name="method">action_keep_counted_quantity</field>
    </record>

    <record id="role_inventory_action_product_quantity" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Update a product's quantity on hand</field>
        <field name="model_name">product.template</field>
        <field name="method">action_update_quantity_on_hand</field>
    </record>

    <record id="role_inventory_action_variant_quantity" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Update a variant's quantity on hand</field>
        <field name="model_name">product.product</field>
        <field name="method">action_update_quantity_on_hand</field>
    </record>

    <record id="role_inventory_action_quantity_dialog" model="ai.role.action">
        <field name="role_id" ref="role_inventory"/>
        <field name="name">Apply the new quantity, in that dialog</field>
        <field name="model_name">stock.change.product.qty</field>
        <field name="method">change_product_qty</field>
    </record>
</odoo>
