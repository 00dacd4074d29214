<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_allowed_action_view_list" model="ir.ui.view">
        <field name="name">ai.allowed.action.list</field>
        <field name="model">ai.allowed.action</field>
        <field name="arch" type="xml">
            <tree>
                <field name="model_id"/>
                <field name="name"/>
                <field name="method"/>
                <field name="group_id"/>
                <field name="kwarg_names" optional="hide"/>
                <field name="condition" optional="show"/>
            </tree>
        </field>
    </record>

    <record id="ai_allowed_action_view_form" model="ir.ui.view">
        <field name="name">ai.allowed.action.form</field>
        <field name="model">ai.allowed.action</field>
        <field name="arch" type="xml">
            <form>
                <div class="alert alert-warning mb-2" role="alert" invisible="not warning"><field name="warning"/></div>
                <sheet>
                    <field name="active" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <field name="model_name" invisible="1"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Confirm the order"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="model_id" options="{'no_create': True, 'no_open': True}"/>
                            <field name="method" placeholder="e.g. action_confirm"/>
                        </group>
                        <group>
                            <field name="group_id" placeholder="All who have the capability" options="{'no_create': True, 'no_open': True}"/>
                            <field name="kwarg_names" placeholder="None"/>
                        </group>
                    </group>
                    <div invisible="not model_name">
                        <separator string="Only where"/>
                        <field name="condition" widget="domain" options="{'model': 'model_name', 'foldable': True}"/>
                    </div>
                    <p class="text-muted mt-4 mb-0">
                        An allowed action may change whatever its button changes, except security data and what the Access Policy denies.
                        It needs the capability Action.
                        A button that opens a dialog needs a second allowed action, on the dialog's model, for the button that is pressed there.
                    </p>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_allowed_action_view_search" model="ir.ui.view">
        <field name="name">ai.allowed.action.search</field>
        <field name="model">ai.allowed.action</field>
        <field name="arch" type="xml">
            <search>
                <field name="name" filter_domain="['|', ('name', 'ilike', self), ('method', 'ilike', self)]"/>
                <field name="model_id"/>
                <field name="group_id"/>
                <filter name="conditional" string="With a Condition" domain="[('condition', 'not in', (False, '[]'))]"/>
                <separator/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
                <group expand="0" string="Group By">
                    <filter name="by_model_id" string="Model" context="{'group_by': 'model_id'}"/>
                    <filter name="by_group_id" string="Group" context="{'group_by': 'group_id'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_allowed_action" model="ir.actions.act_window">
        <field name="name">Allowed Actions</field>
        <field name="res_model">ai.allowed.action</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Let AI press a button</p>
            <p>
                List the business actions that AI may ask for, such as confirming an order or posting an invoice. It can
                call no other method.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_allowed_action" action="action_ai_allowed_action" parent="menu_ai_behaviour" sequence="40"/>
</odoo>
