<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_customization_undo_view_form" model="ir.ui.view">
        <field name="name">ai.customization.undo.form</field>
        <field name="model">ai.customization.undo</field>
        <field name="arch" type="xml">
            <form>
                <field name="kind" invisible="1"/>
                <group>
                    <field name="customization_id" options="{'no_open': True}"/>
                </group>
                <div class="alert alert-danger" role="alert" invisible="not lost">
                    <span invisible="kind == 'model'">Records whose value is deleted for good:</span>
                    <span invisible="kind != 'model'">Records that are deleted for good:</span>
                    <field name="lost" class="fw-bold ms-1"/>
                </div>
                <p class="text-muted" invisible="lost">No stored value is lost.</p>
                <div class="alert alert-warning" role="alert" invisible="not also_deleted"><field name="also_deleted"/></div>
                <footer>
                    <button name="action_confirm" type="object" string="Undo" class="btn-primary" invisible="lost"/>
                    <button name="action_confirm" type="object" string="Delete Them and Undo" class="btn-danger" invisible="not lost"/>
                    <button special="cancel" string="Discard" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>
</odoo>
