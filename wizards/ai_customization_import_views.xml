<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_customization_import_view_form" model="ir.ui.view">
        <field name="name">ai.customization.import.form</field>
        <field name="model">ai.customization.import</field>
        <field name="arch" type="xml">
            <form>
                <p class="text-muted">A file that was exported here or in another database. All of it is imported, or none.</p>
                <field name="filename" invisible="1"/>
                <field name="seal" invisible="1" force_save="1"/>
                <group>
                    <field name="file" filename="filename" required="1" options="{'accepted_file_extensions': '.json'}"/>
                </group>
                <field name="card" widget="ai_gate_preview" class="d-block"/>
                <footer>
                    <button name="action_preview" type="object" string="Preview" class="btn-primary" invisible="seal"/>
                    <button name="action_import" type="object" string="Import" class="btn-primary" invisible="not seal"/>
                    <button special="cancel" string="Discard" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_ai_customization_import" model="ir.actions.act_window">
        <field name="name">Import Customizations</field>
        <field name="res_model">ai.customization.import</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
    </record>
</odoo>
