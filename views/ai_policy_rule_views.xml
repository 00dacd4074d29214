<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_policy_rule_view_list" model="ir.ui.view">
        <field name="name">ai.policy.rule.list</field>
        <field name="model">ai.policy.rule</field>
        <field name="arch" type="xml">
            <tree class="o_ai_crowded">
                <field name="model_id"/>
                <field name="model_name" optional="hide"/>
                <field name="field_id"/>
                <field name="group_id"/>
                <field name="company_id" groups="base.group_multi_company" optional="show"/>
                <field name="perm_read" widget="badge" decoration-success="perm_read == 'allow'" decoration-danger="perm_read == 'deny'"
                       invisible="perm_read == 'inherit'"/>
                <field name="perm_write" widget="badge" decoration-success="perm_write == 'allow'" decoration-danger="perm_write == 'deny'"
                       invisible="perm_write == 'inherit'"/>
                <field name="perm_create" widget="badge" decoration-success="perm_create == 'allow'" decoration-danger="perm_create == 'deny'"
                       invisible="perm_create == 'inherit'"/>
                <field name="perm_delete" widget="badge" decoration-success="perm_delete == 'allow'" decoration-danger="perm_delete == 'deny'"
                       invisible="perm_delete == 'inherit'"/>
                <field name="condition" optional="show"/>
                <field name="only_field_names" optional="hide"/>
            </tree>
        </field>
    </record>

    <record id="ai_policy_rule_view_form" model="ir.ui.view">
        <field name="name">ai.policy.rule.form</field>
        <field name="model">ai.policy.rule</field>
        <field name="arch" type="xml">
            <form>
                <div class="alert alert-warning mb-2" role="alert" invisible="not warning"><field name="warning"/></div>
                <sheet>
                    <field name="active" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <field name="model_name" invisible="1"/>
                    <group>
                        <group string="Applies to">
                            <field name="model_id" options="{'no_create': True, 'no_open': True}"/>
                            <field name="field_id" placeholder="The whole model" options="{'no_create': True, 'no_open': True}"/>
                            <field name="group_id" placeholder="All AI users" options="{'no_create': True, 'no_open': True}"/>
                            <field name="company_id" placeholder="All companies" options="{'no_create': True, 'no_open': True}"
                                   groups="base.group_multi_company"/>
                        </group>
                        <group string="AI may">
                            <field name="perm_read" widget="radio" options="{'horizontal': True}"/>
                            <field name="perm_write" widget="radio" options="{'horizontal': True}"/>
                            <field name="perm_create" widget="radio" options="{'horizontal': True}"/>
                            <field name="perm_delete" widget="radio" options="{'horizontal': True}"/>
                            <field name="only_field_names" placeholder="All fields" invisible="field_id or perm_write != 'allow'"/>
                        </group>
                    </group>
                    <div invisible="not model_name or ('allow' not in [perm_write, perm_create, perm_delete] and not condition)">
                        <separator string="Only on records where"/>
                        <field name="condition" widget="domain" options="{'model': 'model_name', 'foldable': True}"/>
                        <group invisible="field_id or perm_write != 'allow' or not condition or condition == '[]'">
                            <field name="notes_anywhere"/>
                        </group>
                    </div>
                    <div invisible="not also_hides">
                        <separator string="Also hidden, since they would give it away"/>
                        <field name="also_hides"/>
                    </div>
                    <p class="text-muted mt-4 mb-0">
                        A deny wins over any allow. Where no rule is set, reading is allowed and the rest is not.
                        With the setting Read Only What Rules Allow, reading needs an allow too.
                        No rule gives anyone more than their own access rights.
                    </p>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_policy_rule_view_search" model="ir.ui.view">
        <field name="name">ai.policy.rule.search</field>
        <field name="model">ai.policy.rule</field>
        <field name="arch" type="xml">
            <search>
                <field name="model_id"/>
                <field name="field_id"/>
                <field name="group_id"/>
                <filter name="allows" string="Allows"
                        domain="['|', '|', '|', ('perm_read', '=', 'allow'), ('perm_write', '=', 'allow'), ('perm_create', '=', 'allow'), ('perm_delete', '=', 'allow')]"/>
                <filter name="denies" string="Denies"
                        domain="['|', '|', '|', ('perm_read', '=', 'deny'), ('perm_write', '=', 'deny'), ('perm_create', '=', 'deny'), ('perm_delete', '=', 'deny')]"/>
                <separator/>
                <filter name="on_field" string="On a Field" domain="[('field_id', '!=', False)]"/>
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

    <record id="action_ai_policy_rule" model="ir.actions.act_window">
        <field name="name">Access Policy</field>
        <field name="res_model">ai.policy.rule</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">AI can read what its user can, and change nothing</p>
            <p>
                Add a rule to hide a model or a field from AI, or to let it write. Configuration ‣ Start a Pilot makes
                the usual rules for you.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_policy_rule" action="action_ai_policy_rule" parent="menu_ai_behaviour" sequence="30"/>
</odoo>
