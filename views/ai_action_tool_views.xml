<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_action_tool_view_list" model="ir.ui.view">
        <field name="name">ai.action.tool.list</field>
        <field name="model">ai.action.tool</field>
        <field name="arch" type="xml">
            <tree decoration-warning="warning">
                <field name="warning" column_invisible="1"/>
                <field name="name"/>
                <field name="tool_name"/>
                <field name="model_id"/>
                <field name="action_id" optional="show"/>
                <field name="group_id" optional="show"/>
            </tree>
        </field>
    </record>

    <record id="ai_action_tool_view_form" model="ir.ui.view">
        <field name="name">ai.action.tool.form</field>
        <field name="model">ai.action.tool</field>
        <field name="arch" type="xml">
            <form>
                <div class="alert alert-warning mb-2" role="alert" invisible="not warning"><field name="warning"/></div>
                <sheet>
                    <field name="active" invisible="1"/>
                    <field name="action_type" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Give a discount"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="tool_name" placeholder="e.g. give_discount"/>
                            <field name="group_id" placeholder="All who may run the action" options="{'no_create': True, 'no_open': True}"/>
                        </group>
                        <group>
                            <field name="action_id" required="1" options="{'no_quick_create': True}" groups="base.group_system"/>
                            <field name="action_id" options="{'no_open': True}" groups="!base.group_system"/>
                            <field name="model_id" options="{'no_open': True}" invisible="not model_id"/>
                        </group>
                    </group>
                    <group>
                        <field name="description" placeholder="What it does, and when to use it"/>
                    </group>
                    <notebook>
                        <page name="arguments" string="Arguments">
                            <field name="argument_ids">
                                <tree editable="bottom">
                                    <field name="sequence" widget="handle"/>
                                    <field name="name"/>
                                    <field name="type"/>
                                    <field name="description"/>
                                    <field name="choices" invisible="type != 'selection'" required="type == 'selection'"/>
                                    <field name="model_id" invisible="type != 'link'" required="type == 'link'"
                                           options="{'no_create': True, 'no_open': True}"/>
                                    <field name="required"/>
                                </tree>
                            </field>
                        </page>
                        <page name="code" string="Code" groups="base.group_system" invisible="action_type != 'code'">
                            <field name="code" widget="code" options="{'mode': 'python'}"/>
                        </page>
                    </notebook>
                    <p class="text-muted mt-4 mb-0">
                        The action's code finds the records in <code>records</code> and each argument in <code>arguments["name"]</code>.
                        What it assigns to <code>result</code> is told to the model.
                        It runs with the user's rights, and is previewed and confirmed like any other change.
                    </p>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_action_tool_view_search" model="ir.ui.view">
        <field name="name">ai.action.tool.search</field>
        <field name="model">ai.action.tool</field>
        <field name="arch" type="xml">
            <search>
                <field name="name" filter_domain="['|', ('name', 'ilike', self), ('tool_name', 'ilike', self)]"/>
                <field name="group_id"/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_action_tool" model="ir.actions.act_window">
        <field name="name">Action Tools</field>
        <field name="res_model">ai.action.tool</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Make a tool of a server action</p>
            <p>Give it a name and arguments, and AI can ask for it. No addon is needed.</p>
        </field>
    </record>

    <menuitem id="menu_ai_action_tool" action="action_ai_action_tool" parent="menu_ai_configuration" sequence="23"/>
</odoo>
