<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_search_engine_view_list" model="ir.ui.view">
        <field name="name">ai.search.engine.list</field>
        <field name="model">ai.search.engine</field>
        <field name="arch" type="xml">
            <tree>
                <field name="sequence" widget="handle"/>
                <field name="name"/>
                <field name="kind"/>
                <field name="base_url"/>
                <field name="max_results"/>
            </tree>
        </field>
    </record>

    <record id="ai_search_engine_view_form" model="ir.ui.view">
        <field name="name">ai.search.engine.form</field>
        <field name="model">ai.search.engine</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_test" type="object" string="Test" class="btn-primary" groups="base.group_system"/>
                    <button name="action_clear_key" type="object" string="Erase Key" invisible="not has_key" groups="base.group_system"
                            confirm="The key cannot be recovered from Odoo. Erase it?"/>
                </header>
                <sheet>
                    <field name="active" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Our SearXNG"/></h1>
                    </div>
                    <group>
                        <group string="Connection">
                            <field name="kind"/>
                            <field name="base_url" required="kind == 'searxng' and not key_name" placeholder="Empty means the service's own"/>
                            <field name="max_results"/>
                        </group>
                        <group string="Key">
                            <field name="has_key" invisible="1"/>
                            <field name="api_key" password="True" autocomplete="new-password" invisible="key_name" groups="base.group_system"/>
                            <div colspan="2" class="text-muted mb-2" invisible="key_name or not has_key">
                                <i class="fa fa-lock me-1" title="Stored"/>
                                A key is stored. Type another to replace it. Changing the address erases it.
                            </div>
                            <field name="key_name" placeholder="Instead of a stored key"/>
                        </group>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_search_engine_view_search" model="ir.ui.view">
        <field name="name">ai.search.engine.search</field>
        <field name="model">ai.search.engine</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_search_engine" model="ir.actions.act_window">
        <field name="name">Search Engines</field>
        <field name="res_model">ai.search.engine</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Searches go to DuckDuckGo</p>
            <p>
                It needs no key, and may block a busy server. Add Serper or a SearXNG of your own to use that instead.
                Nobody searches until the capability Web is on.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_search_engine" action="action_ai_search_engine" parent="menu_ai_configuration" sequence="21"/>
</odoo>
