<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_violation_view_list" model="ir.ui.view">
        <field name="name">ai.violation.list</field>
        <field name="model">ai.violation</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0" decoration-danger="strike and not forgiven">
                <field name="create_date" string="Time"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="tool"/>
                <field name="code"/>
                <field name="reason"/>
                <field name="strike"/>
                <field name="forgiven" optional="show" invisible="not forgiven"/>
            </tree>
        </field>
    </record>

    <record id="ai_violation_view_form" model="ir.ui.view">
        <field name="name">ai.violation.form</field>
        <field name="model">ai.violation</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0" duplicate="0">
                <sheet>
                    <div class="oe_title">
                        <h1><field name="tool"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="user_id" widget="many2one_avatar_user"/>
                            <field name="create_date" string="Time"/>
                            <field name="run_id" invisible="not run_id"/>
                        </group>
                        <group>
                            <field name="code"/>
                            <field name="strike"/>
                            <field name="forgiven" invisible="not forgiven"/>
                        </group>
                    </group>
                    <group>
                        <field name="reason"/>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_violation_view_search" model="ir.ui.view">
        <field name="name">ai.violation.search</field>
        <field name="model">ai.violation</field>
        <field name="arch" type="xml">
            <search>
                <field name="user_id"/>
                <field name="tool"/>
                <field name="reason"/>
                <filter name="strikes" string="Strikes" domain="[('strike', '=', True)]"/>
                <separator/>
                <filter name="time" string="Time" date="create_date"/>
                <group expand="0" string="Group By">
                    <filter name="by_user_id" string="User" context="{'group_by': 'user_id'}"/>
                    <filter name="by_code" string="Code" context="{'group_by': 'code'}"/>
                    <filter name="by_create_date" string="Day" context="{'group_by': 'create_date:day'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_violation" model="ir.actions.act_window">
        <field name="name">Violations</field>
        <field name="res_model">ai.violation</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No violations</p>
            <p>
                A violation is a call for a disabled capability, a secret, security data, or something that a rule
                denies. A missing allow is no violation: it shows under Missing Rules.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_violation" action="action_ai_violation" parent="menu_ai_monitoring" sequence="30"/>
</odoo>
