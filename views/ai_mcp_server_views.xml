<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_mcp_server_view_list" model="ir.ui.view">
        <field name="name">ai.mcp.server.list</field>
        <field name="model">ai.mcp.server</field>
        <field name="arch" type="xml">
            <tree>
                <field name="name"/>
                <field name="base_url"/>
                <field name="sign_in_state" widget="badge" decoration-success="sign_in_state == 'in'"
                       decoration-warning="sign_in_state in ('ended', 'scope')"/>
                <field name="tool_ids"/>
                <field name="discovered_at"/>
            </tree>
        </field>
    </record>

    <record id="ai_mcp_server_view_form" model="ir.ui.view">
        <field name="name">ai.mcp.server.form</field>
        <field name="model">ai.mcp.server</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_sign_in" type="object" string="Sign In" class="btn-primary" groups="base.group_system"
                            invisible="sign_in_state not in ('out', 'ended', 'scope')"/>
                    <button name="action_discover" type="object" string="Discover Tools" class="btn-primary" groups="base.group_system"
                            invisible="sign_in_state in ('out', 'ended', 'scope')"/>
                    <button name="action_discover" type="object" string="Discover Tools" groups="base.group_system"
                            invisible="sign_in_state != 'scope'"/>
                    <button name="action_sign_in" type="object" string="Sign In Again" groups="base.group_system"
                            invisible="sign_in_state != 'in'"/>
                    <button name="action_sign_out" type="object" string="Sign Out" groups="base.group_system"
                            invisible="sign_in_state not in ('in', 'ended', 'scope')"
                            confirm="This server's tools will not work until someone signs in again. Sign out?"/>
                    <button name="action_clear_key" type="object" string="Erase Key" invisible="not has_key or auth_type != 'key'"
                            groups="base.group_system" confirm="The key cannot be recovered from Odoo. Erase it?"/>
                    <button name="action_clear_key" type="object" string="Erase Secret" invisible="not has_key or auth_type == 'key'"
                            groups="base.group_system" confirm="The secret cannot be recovered from Odoo, and erasing it signs Odoo out. Erase it?"/>
                </header>
                <div class="alert alert-danger mb-2" role="alert" invisible="not sign_in_state or not sign_in_failure">
                    <strong>Signing in failed.</strong> <field name="sign_in_failure" class="d-inline"/>
                </div>
                <div class="alert alert-warning mb-2" role="alert" invisible="sign_in_state != 'ended'">
                    The other service no longer accepts this sign-in. Sign in again to use its tools.
                </div>
                <div class="alert alert-warning mb-2" role="alert" invisible="sign_in_state != 'scope'">
                    The server refused a request for lack of the scopes below. Sign in again to grant them.
                </div>
                <sheet>
                    <field name="active" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Warehouse"/></h1>
                    </div>
                    <group>
                        <group string="Connection">
                            <field name="base_url" required="not key_name" placeholder="e.g. https://example.com/mcp"/>
                            <field name="prefix"/>
                            <label for="timeout"/>
                            <div><field name="timeout" class="oe_inline"/> seconds</div>
                            <field name="discovered_at" invisible="not discovered_at"/>
                        </group>
                        <group string="Authentication">
                            <field name="has_key" invisible="1"/>
                            <field name="auth_type" widget="radio"/>
                            <field name="oauth_scope" invisible="auth_type == 'key'" placeholder="Those that the server suggests"/>
                            <field name="oauth_client" invisible="auth_type == 'key'" required="auth_type == 'client_credentials'"
                                   placeholder="If the other service gave you one"/>
                            <field name="api_key" string="Client Secret" password="True" autocomplete="new-password" groups="base.group_system"
                                   invisible="auth_type == 'key' or auth_type == 'oauth' and not oauth_client"/>
                            <div colspan="2" class="text-muted mb-2" invisible="auth_type == 'key' or not has_key">
                                <i class="fa fa-lock me-1" title="Stored"/>
                                A secret is stored. Changing the address or the client ID erases it.
                            </div>
                            <field name="callback_url" widget="CopyClipboardChar" invisible="auth_type != 'oauth' or sign_in_state == 'in'"/>
                            <field name="is_odoo_private" invisible="auth_type != 'oauth' or oauth_client or sign_in_state == 'in'"/>
                            <field name="api_key" password="True" autocomplete="new-password" groups="base.group_system"
                                   invisible="key_name or auth_type != 'key'"/>
                            <div colspan="2" class="text-muted mb-2" invisible="key_name or not has_key or auth_type != 'key'">
                                <i class="fa fa-lock me-1" title="Stored"/>
                                A key is stored. Type another to replace it. Changing the address erases it.
                            </div>
                            <field name="key_name" placeholder="Instead of a stored key" invisible="auth_type != 'key' and not key_name"/>
                        </group>
                    </group>
                    <separator string="Sign-in" invisible="not sign_in_state"/>
                    <group invisible="not sign_in_state">
                        <group>
                            <field name="sign_in_state" widget="badge" decoration-success="sign_in_state == 'in'"
                                   decoration-warning="sign_in_state in ('ended', 'scope')"/>
                            <field name="signed_in_by_id" invisible="not signed_in_at"/>
                            <field name="signed_in_at" invisible="not signed_in_at"/>
                        </group>
                        <group>
                            <field name="issuer" invisible="not signed_in_at"/>
                            <field name="granted_scope" invisible="not granted_scope"/>
                            <field name="wanted_scope" invisible="not wanted_scope"/>
                        </group>
                    </group>
                    <p class="text-muted" invisible="not sign_in_state">
                        For every user and agent, this server's tools act with the one account that is signed in here.
                    </p>
                    <separator string="Tools" invisible="not tool_ids"/>
                    <field name="tool_ids" invisible="not tool_ids">
                        <tree create="0" delete="0" decoration-muted="state == 'gone'">
                            <field name="name"/>
                            <field name="description" class="text-truncate"/>
                            <field name="state" widget="badge" decoration-success="state == 'reviewed'" decoration-info="state == 'new'"
                       decoration-warning="state == 'changed'"/>
                            <field name="enabled"/>
                            <field name="read_only"/>
                        </tree>
                        <form>
                            <div class="alert alert-danger" role="alert" invisible="not flaw"><field name="flaw"/></div>
                            <div class="alert alert-warning" role="alert" invisible="state != 'changed'">
                                Its definition or its server's address has changed, so it is off. Read it again before you enable it.
                            </div>
                            <field name="state" invisible="1"/>
                            <group>
                                <group>
                                    <field name="name"/>
                                    <field name="claims_read_only"/>
                                </group>
                                <group>
                                    <field name="enabled"/>
                                    <field name="read_only"/>
                                </group>
                            </group>
                            <group>
                                <field name="description"/>
                                <field name="schema" class="font-monospace"/>
                                <field name="reviewed_as" class="font-monospace" invisible="not reviewed_as"/>
                            </group>
                        </form>
                    </field>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_mcp_server_view_search" model="ir.ui.view">
        <field name="name">ai.mcp.server.search</field>
        <field name="model">ai.mcp.server</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_mcp_server" model="ir.actions.act_window">
        <field name="name">MCP Servers</field>
        <field name="res_model">ai.mcp.server</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Give the assistant another system's tools</p>
            <p>
                Add an MCP server that speaks Streamable HTTP, and enable its tools one by one. They are offered under
                the capability MCP, and each call waits for a person unless you mark the tool read-only.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_mcp_server" action="action_ai_mcp_server" parent="menu_ai_configuration" sequence="22"/>
</odoo>
