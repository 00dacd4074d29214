<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_agent_view_list" model="ir.ui.view">
        <field name="name">ai.agent.list</field>
        <field name="model">ai.agent</field>
        <field name="arch" type="xml">
            <tree>
                <field name="sequence" widget="handle"/>
                <field name="name"/>
                <field name="capability_ids" widget="many2many_tags"/>
                <field name="group_ids" widget="many2many_tags" optional="show"/>
                <field name="provider_id" optional="show"/>
            </tree>
        </field>
    </record>

    <record id="ai_agent_view_form" model="ir.ui.view">
        <field name="name">ai.agent.form</field>
        <field name="model">ai.agent</field>
        <field name="arch" type="xml">
            <form>
                <sheet>
                    <field name="active" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Sales Assistant"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="capability_ids" widget="many2many_tags" placeholder="None: it can only talk" options="{'no_create': True}"/>
                        </group>
                        <group>
                            <field name="group_ids" widget="many2many_tags" placeholder="All AI users" options="{'no_create': True}"/>
                            <field name="provider_id" placeholder="The default provider" options="{'no_create': True}"/>
                        </group>
                    </group>
                    <separator string="Instructions"/>
                    <field name="instructions" placeholder="e.g. You help the sales team. Give amounts without tax, unless asked."/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_agent_view_search" model="ir.ui.view">
        <field name="name">ai.agent.search</field>
        <field name="model">ai.agent</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="capability_ids"/>
                <field name="provider_id"/>
                <filter name="writing" string="Can Change Records" domain="[('capability_ids.code', 'in', ('write', 'delete', 'action'))]"/>
                <separator/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_agent" model="ir.actions.act_window">
        <field name="name">Agents</field>
        <field name="res_model">ai.agent</field>
        <field name="view_mode">tree,form</field>
        <field name="context" eval="{'default_capability_ids': [ref('capability_ask'), ref('capability_read')]}"/>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Create an agent</p>
            <p>
                An agent is who people chat with: instructions, a provider, and the most that it may do. It works with
                the rights of the person chatting, and never with more.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_agent" action="action_ai_agent" parent="menu_ai_behaviour" sequence="20"/>
</odoo>
