<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_provider_view_list" model="ir.ui.view">
        <field name="name">ai.provider.list</field>
        <field name="model">ai.provider</field>
        <field name="arch" type="xml">
            <tree>
                <field name="sequence" widget="handle"/>
                <field name="name"/>
                <field name="kind"/>
                <field name="model"/>
                <field name="base_url"/>
                <field name="key_name" optional="hide"/>
                <field name="fallback_id" optional="show"/>
                <field name="is_default"/>
            </tree>
        </field>
    </record>

    <record id="ai_provider_view_form" model="ir.ui.view">
        <field name="name">ai.provider.form</field>
        <field name="model">ai.provider</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_test" type="object" string="Test" class="btn-primary" groups="base.group_system"/>
                    <button name="action_clear_key" type="object" string="Erase Key" invisible="not has_key" groups="base.group_system"
                            confirm="The key cannot be recovered from Odoo. Erase it?"/>
                </header>
                <sheet>
                    <field name="active" invisible="1"/>
                    <field name="has_key" invisible="1"/>
                    <field name="is_default" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <widget name="web_ribbon" title="Default" invisible="not id or not is_default"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. OpenAI"/></h1>
                    </div>
                    <group>
                        <group string="Connection">
                            <field name="preset"/>
                            <field name="kind"/>
                            <field name="base_url" required="not key_name" placeholder="e.g. http://localhost:11434/v1"/>
                            <div colspan="2" class="text-warning mb-2" invisible="kind != 'openai_chat' or base_url != 'https://api.openai.com/v1'">
                                OpenAI's newest models take tools only with the kind OpenAI Responses.
                            </div>
                        </group>
                        <group string="Key">
                            <field name="api_key" password="True" autocomplete="new-password" invisible="key_name" groups="base.group_system"/>
                            <div colspan="2" class="text-muted mb-2" invisible="key_name or not has_key">
                                <i class="fa fa-lock me-1" title="Stored"/>
                                A key is stored. Type another to replace it. Changing the address erases it.
                            </div>
                            <div colspan="2" class="text-muted mb-2" invisible="key_name or has_key">
                                No key is stored. A local server may not need one.
                            </div>
                            <field name="key_name" placeholder="Instead of a stored key, e.g. OPENAI"/>
                        </group>
                        <group string="Language Model">
                            <field name="model" widget="ai_gate_model" placeholder="Pick one, or type its name"/>
                            <field name="reasoning_effort" placeholder="The model's own"/>
                            <field name="sees_images"/>
                            <field name="embedding_model" placeholder="For knowledge, e.g. text-embedding-3-small" invisible="kind == 'anthropic' and not embedding_model"/>
                        </group>
                        <group string="During an Outage">
                            <field name="fallback_id" domain="[('id', '!=', id)]" options="{'no_quick_create': True}" placeholder="None: requests fail"/>
                            <div colspan="2" class="text-muted mb-2" invisible="not fallback_id">
                                It is sent the conversation and the data that was read, so choose one that may see them.
                            </div>
                        </group>
                        <group string="Limits">
                            <label for="timeout"/>
                            <div><field name="timeout" class="oe_inline"/> seconds of silence</div>
                            <label for="max_tokens"/>
                            <div><field name="max_tokens" class="oe_inline"/> tokens</div>
                            <field name="max_parallel"/>
                            <field name="max_unattended"/>
                        </group>
                        <group string="Price of a Million Tokens">
                            <field name="input_price" string="Input"/>
                            <field name="cached_price" string="Cached Input"/>
                            <field name="cache_write_price" string="Written to Cache"/>
                            <field name="output_price" string="Output"/>
                        </group>
                        <group string="Chat">
                            <field name="notice" placeholder="e.g. Messages are sent to an outside service."/>
                        </group>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_provider_view_search" model="ir.ui.view">
        <field name="name">ai.provider.search</field>
        <field name="model">ai.provider</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="model"/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_provider" model="ir.actions.act_window">
        <field name="name">Providers</field>
        <field name="res_model">ai.provider</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Connect a language model</p>
            <p>
                A provider is a hosted service or a server of your own, with an OpenAI-compatible or Anthropic API.
                The first in this list answers the chat, unless an agent names another. Adding one takes Settings rights.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_provider" action="action_ai_provider" parent="menu_ai_configuration" sequence="20"/>
</odoo>
