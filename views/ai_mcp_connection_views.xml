<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_mcp_connection_view_list" model="ir.ui.view">
        <field name="name">ai.mcp.connection.list</field>
        <field name="model">ai.mcp.connection</field>
        <field name="arch" type="xml">
            <tree decoration-muted="state == 'ended'">
                <header>
                    <button name="action_revoke" type="object" string="Revoke"
                            confirm="The client loses its access at once, and its waiting proposals are withdrawn."/>
                </header>
                <field name="name"/>
                <field name="host"/>
                <field name="user_id" widget="many2one_avatar_user" groups="ai_gate.group_ai_admin"/>
                <field name="capability_ids" widget="many2many_tags"/>
                <field name="create_date" string="Since" optional="show"/>
                <field name="renewed_at" optional="show"/>
                <field name="state" widget="badge" decoration-success="state == 'connected'" decoration-info="state == 'agreed'"/>
                <button name="action_revoke" type="object" string="Revoke" icon="fa-ban" invisible="state == 'ended'"
                        confirm="The client loses its access at once, and its waiting proposals are withdrawn."/>
            </tree>
        </field>
    </record>

    <record id="ai_mcp_connection_view_form" model="ir.ui.view">
        <field name="name">ai.mcp.connection.form</field>
        <field name="model">ai.mcp.connection</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_revoke" type="object" string="Revoke" invisible="state == 'ended'"
                            confirm="The client loses its access at once, and its waiting proposals are withdrawn."/>
                    <field name="state" widget="statusbar" statusbar_visible="connected,ended"/>
                </header>
                <sheet>
                    <div class="oe_title">
                        <h1><field name="name"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="user_id" widget="many2one_avatar_user"/>
                            <field name="host"/>
                            <field name="capability_ids" widget="many2many_tags"/>
                        </group>
                        <group>
                            <field name="create_date" string="Since"/>
                            <field name="renewed_at" invisible="not renewed_at"/>
                            <field name="ended_at" invisible="not ended_at"/>
                            <field name="cause" invisible="not cause"/>
                            <field name="revoked_by_id" widget="many2one_avatar_user" invisible="not revoked_by_id"/>
                        </group>
                    </group>
                    <group string="OAuth">
                        <field name="client_identifier"/>
                        <field name="redirect_uri"/>
                        <field name="resource"/>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_mcp_connection_view_search" model="ir.ui.view">
        <field name="name">ai.mcp.connection.search</field>
        <field name="model">ai.mcp.connection</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="user_id"/>
                <filter name="mine" string="My Connections" domain="[('user_id', '=', uid)]" groups="ai_gate.group_ai_admin"/>
                <separator/>
                <filter name="in_force" string="In Force" domain="[('state', '!=', 'ended')]"/>
                <filter name="ended" string="Ended" domain="[('state', '=', 'ended')]"/>
                <group expand="0" string="Group By">
                    <filter name="by_user_id" string="User" context="{'group_by': 'user_id'}"/>
                    <filter name="by_name" string="Client" context="{'group_by': 'name'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_mcp_connection" model="ir.actions.act_window">
        <field name="name">Connections</field>
        <field name="res_model">ai.mcp.connection</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No client is connected</p>
            <p>
                An MCP client shows here once a user has logged in from it and allowed it. Clients that use a key are among
                the API keys in each user's preferences.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_mcp_connection" action="action_ai_mcp_connection" parent="menu_ai_monitoring" sequence="38"/>
</odoo>
