<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_tool_catalogue_view_form" model="ir.ui.view">
        <field name="name">ai.tool.catalogue.form</field>
        <field name="model">ai.tool.catalogue</field>
        <field name="arch" type="xml">
            <form create="0" delete="0" duplicate="0">
                <sheet>
                    <group>
                        <group>
                            <field name="user_id" widget="many2one_avatar_user" options="{'no_create': True}"/>
                            <field name="agent_id" placeholder="Any" options="{'no_create': True, 'no_open': True}"/>
                        </group>
                        <group>
                            <field name="place"/>
                        </group>
                    </group>
                    <field name="line_ids">
                        <tree limit="200" decoration-muted="not offered">
                            <field name="name" class="font-monospace" width="190px"/>
                            <field name="description" class="text-truncate" optional="show"/>
                            <field name="category" optional="show"/>
                            <field name="tags" optional="hide"/>
                            <field name="capability" width="100px"/>
                            <field name="offered" width="80px"/>
                            <field name="reason" width="280px"/>
                        </tree>
                        <form>
                            <group>
                                <field name="name"/>
                                <field name="description"/>
                                <field name="category"/>
                                <field name="tags"/>
                                <field name="capability"/>
                                <field name="offered"/>
                                <field name="reason"/>
                                <field name="schema" class="font-monospace"/>
                            </group>
                        </form>
                    </field>
                </sheet>
            </form>
        </field>
    </record>

    <record id="action_ai_tool_catalogue" model="ir.actions.server">
        <field name="name">Tools</field>
        <field name="model_id" ref="model_ai_tool_catalogue"/>
        <field name="state">code</field>
        <field name="code">action = model._open()</field>
    </record>

    <menuitem id="menu_ai_tool_catalogue" action="action_ai_tool_catalogue" parent="menu_ai_behaviour" sequence="15"/>
</odoo>
