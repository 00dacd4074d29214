<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_capability_view_list" model="ir.ui.view">
        <field name="name">ai.capability.list</field>
        <field name="model">ai.capability</field>
        <field name="arch" type="xml">
            <tree create="0" delete="0">
                <field name="name" class="fw-bold"/>
                <field name="code" optional="hide"/>
                <field name="description"/>
                <field name="tool_names" optional="hide"/>
                <field name="group_ids" widget="many2many_tags"/>
                <field name="company_ids" widget="many2many_tags" groups="base.group_multi_company"/>
                <field name="enabled" widget="boolean_toggle"/>
            </tree>
        </field>
    </record>

    <record id="ai_capability_view_form" model="ir.ui.view">
        <field name="name">ai.capability.form</field>
        <field name="model">ai.capability</field>
        <field name="arch" type="xml">
            <form create="0" delete="0" duplicate="0">
                <sheet>
                    <div class="oe_title">
                        <h1><field name="name"/></h1>
                        <field name="description" class="text-muted mb-3" readonly="1"/>
                    </div>
                    <group>
                        <group>
                            <field name="enabled" widget="boolean_toggle" options="{'autosave': False}"/>
                            <field name="group_ids" widget="many2many_tags" placeholder="All AI users" options="{'no_create': True}"/>
                            <field name="set_aside_group_ids" widget="many2many_tags" invisible="not set_aside_group_ids"/>
                            <field name="company_ids" widget="many2many_tags" placeholder="All companies" options="{'no_create': True}"
                                   groups="base.group_multi_company"/>
                        </group>
                        <group>
                            <field name="code"/>
                            <field name="tool_names" invisible="not tool_names"/>
                            <p colspan="2" class="text-muted" invisible="tool_names" groups="ai_gate.group_ai_admin">No installed tool uses this capability.</p>
                        </group>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_capability_view_search" model="ir.ui.view">
        <field name="name">ai.capability.search</field>
        <field name="model">ai.capability</field>
        <field name="arch" type="xml">
            <search>
                <field name="name" filter_domain="['|', ('name', 'ilike', self), ('code', 'ilike', self)]"/>
                <field name="group_ids"/>
                <filter name="enabled" string="Enabled" domain="[('enabled', '=', True)]"/>
                <filter name="disabled" string="Disabled" domain="[('enabled', '=', False)]"/>
                <separator/>
                <filter name="limited" string="Limited to Groups" domain="[('group_ids', '!=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_capability" model="ir.actions.act_window">
        <field name="name">Capabilities</field>
        <field name="res_model">ai.capability</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No capability matches</p>
            <p>
                A capability switches a class of tools on or off, for everyone or for some groups and companies.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_capability" action="action_ai_capability" parent="menu_ai_behaviour" sequence="10"/>
</odoo>
