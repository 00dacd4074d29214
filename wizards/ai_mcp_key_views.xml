<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_mcp_key_view_form" model="ir.ui.view">
        <field name="name">ai.mcp.key.form</field>
        <field name="model">ai.mcp.key</field>
        <field name="arch" type="xml">
            <form>
                <p class="text-muted">
                    Let Claude, Cursor or another MCP client use your Odoo tools. It reads what the assistant may read for you.
                    Every change that it asks for waits in Odoo until you confirm it.
                </p>
                <field name="key" invisible="1"/>
                <group string="By Logging In">
                    <p colspan="2" class="text-muted" invisible="obstacle">
                        Paste this address into the client. It sends you to Odoo, where you choose what it may do.
                    </p>
                    <field name="url" widget="CopyClipboardChar" invisible="obstacle"/>
                    <field name="obstacle" nolabel="1" colspan="2" class="text-muted" invisible="not obstacle"/>
                </group>
                <group string="With a Key">
                    <p colspan="2" class="text-muted">
                        For a client that cannot log in. The key gives it all of your capabilities, and opens nothing else.
                    </p>
                    <field name="name" placeholder="e.g. Claude on my laptop"/>
                </group>
                <footer>
                    <button name="action_create" type="object" string="Create Key" class="btn-primary" data-hotkey="q"/>
                    <button special="cancel" string="Close" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="ai_mcp_key_view_made" model="ir.ui.view">
        <field name="name">ai.mcp.key.made</field>
        <field name="priority">20</field>
        <field name="model">ai.mcp.key</field>
        <field name="arch" type="xml">
            <form>
                <div class="alert alert-warning" role="alert">
                    Copy the key now: it is not shown again. You can delete it among the API keys in your preferences.
                </div>
                <group>
                    <field name="url" widget="CopyClipboardChar"/>
                    <field name="key" widget="CopyClipboardChar"/>
                    <field name="example" string="Configuration" class="font-monospace"/>
                </group>
                <footer>
                    <button special="cancel" string="Done" class="btn-primary" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_ai_mcp_key" model="ir.actions.act_window">
        <field name="name">Connect an MCP Client</field>
        <field name="res_model">ai.mcp.key</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
    </record>

    <menuitem id="menu_ai_mcp_key" name="Connect a Client" action="action_ai_mcp_key" parent="menu_ai_root" sequence="60"/>
</odoo>
