<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_role_view_list" model="ir.ui.view">
        <field name="name">ai.role.list</field>
        <field name="model">ai.role</field>
        <field name="arch" type="xml">
            <tree decoration-muted="not available">
                <field name="sequence" widget="handle"/>
                <field name="name" class="fw-bold"/>
                <field name="code" optional="hide"/>
                <field name="description"/>
                <field name="capability_ids" widget="many2many_tags"/>
                <field name="available" optional="show"/>
            </tree>
        </field>
    </record>

    <record id="ai_role_view_kanban" model="ir.ui.view">
        <field name="name">ai.role.kanban</field>
        <field name="model">ai.role</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" quick_create="0" records_draggable="0">
                <templates>
                    <t t-name="kanban-box">
                        <div class="oe_kanban_global_click">
                            <strong><field name="name"/></strong>
                            <div><field name="description"/></div>
                        </div>
                    </t>
                </templates>
            </kanban>
        </field>
    </record>

    <record id="ai_role_view_form" model="ir.ui.view">
        <field name="name">ai.role.form</field>
        <field name="model">ai.role</field>
        <field name="arch" type="xml">
            <form>
                <field name="available" invisible="1"/>
                <div class="alert alert-info mb-2" role="status" invisible="available">
                    This role opens nothing until its app is installed.
                </div>
                <sheet>
                    <field name="active" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Customer Service"/></h1>
                    </div>
                    <field name="description" class="w-100 mb-3" placeholder="What this role opens, and what it leaves closed"/>
                    <group>
                        <group>
                            <field name="capability_ids" widget="many2many_tags"/>
                        </group>
                        <group groups="base.group_no_one">
                            <field name="code"/>
                            <field name="model_name"/>
                        </group>
                    </group>
                    <separator string="AI may work on"/>
                    <field name="rule_ids">
                        <tree decoration-muted="not available or not active">
                            <field name="available" column_invisible="1"/>
                            <field name="name"/>
                            <field name="model_name" optional="hide"/>
                            <field name="condition" optional="hide"/>
                            <field name="field_names" optional="hide"/>
                            <field name="perm_create"/>
                            <field name="perm_write"/>
                            <field name="perm_delete"/>
                            <field name="active" widget="boolean_toggle" options="{'autosave': False}"/>
                        </tree>
                    </field>
                    <separator string="AI may press"/>
                    <field name="action_ids">
                        <tree decoration-muted="not available or not active">
                            <field name="available" column_invisible="1"/>
                            <field name="name"/>
                            <field name="model_name" optional="hide"/>
                            <field name="method" optional="hide"/>
                            <field name="condition" optional="hide"/>
                            <field name="active" widget="boolean_toggle" options="{'autosave': False}"/>
                        </tree>
                    </field>
                    <separator string="AI may also read"/>
                    <field name="read_model_ids" widget="many2many_tags" class="w-100" placeholder="Nothing more"
                           domain="[('transient', '=', False)]" options="{'no_create': True}"/>
                    <p class="text-muted mb-0">This counts while the setting Read Only What Rules Allow is on.</p>
                    <p class="text-muted mt-4 mb-0">
                        A grey line is switched off, or names something that this database does not have.
                        Running pilots follow a change to their roles at once.
                    </p>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_role_rule_view_form" model="ir.ui.view">
        <field name="name">ai.role.rule.form</field>
        <field name="model">ai.role.rule</field>
        <field name="arch" type="xml">
            <form>
                <field name="available" invisible="1"/>
                <div class="alert alert-info" role="status" invisible="available or not model_name">This database has no such model.</div>
                <group>
                    <group>
                        <field name="name" placeholder="e.g. Quotations, until they are confirmed"/>
                        <field name="model_name" placeholder="e.g. sale.order"/>
                        <field name="only_field_names" widget="text" placeholder="All fields" invisible="not perm_write"/>
                        <field name="field_names" widget="text" placeholder="None"/>
                    </group>
                    <group>
                        <field name="perm_create"/>
                        <field name="perm_write"/>
                        <field name="perm_delete"/>
                    </group>
                </group>
                <div invisible="not available">
                    <separator string="Only on records where"/>
                    <field name="condition" widget="domain" options="{'model': 'model_name', 'foldable': True}"/>
                </div>
            </form>
        </field>
    </record>

    <record id="ai_role_action_view_form" model="ir.ui.view">
        <field name="name">ai.role.action.form</field>
        <field name="model">ai.role.action</field>
        <field name="arch" type="xml">
            <form>
                <field name="available" invisible="1"/>
                <div class="alert alert-info" role="status" invisible="available or not method">This database has no such button.</div>
                <group>
                    <group>
                        <field name="name" placeholder="e.g. Confirm a quotation"/>
                        <field name="model_name" placeholder="e.g. sale.order"/>
                    </group>
                    <group>
                        <field name="method" placeholder="e.g. action_confirm"/>
                        <field name="kwarg_names" placeholder="None"/>
                    </group>
                </group>
                <div invisible="not available">
                    <separator string="Only where"/>
                    <field name="condition" widget="domain" options="{'model': 'model_name', 'foldable': True}"/>
                </div>
            </form>
        </field>
    </record>

    <record id="ai_role_view_search" model="ir.ui.view">
        <field name="name">ai.role.search</field>
        <field name="model">ai.role</field>
        <field name="arch" type="xml">
            <search>
                <field name="name" filter_domain="['|', ('name', 'ilike', self), ('description', 'ilike', self)]"/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_role" model="ir.actions.act_window">
        <field name="name">Roles</field>
        <field name="res_model">ai.role</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Describe a job</p>
            <p>A role lists the records and the buttons that one job needs. A pilot gives it to people.</p>
        </field>
    </record>

    <menuitem id="menu_ai_role" action="action_ai_role" parent="menu_ai_behaviour" sequence="25"/>
</odoo>
