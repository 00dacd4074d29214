<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_skill_view_list" model="ir.ui.view">
        <field name="name">ai.skill.list</field>
        <field name="model">ai.skill</field>
        <field name="arch" type="xml">
            <tree decoration-muted="not available">
                <field name="name"/>
                <field name="code" optional="hide"/>
                <field name="description"/>
                <field name="model_name" optional="show"/>
                <field name="available"/>
            </tree>
        </field>
    </record>

    <record id="ai_skill_view_form" model="ir.ui.view">
        <field name="name">ai.skill.form</field>
        <field name="model">ai.skill</field>
        <field name="arch" type="xml">
            <form>
                <field name="available" invisible="1"/>
                <div class="alert alert-info mb-2" role="status" invisible="available">
                    Its model is not installed, so this skill is not offered.
                </div>
                <sheet>
                    <field name="active" invisible="1"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Late deliveries"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="description" placeholder="e.g. Which orders are late, and why"/>
                        </group>
                        <group>
                            <field name="code"/>
                            <field name="model_name" placeholder="e.g. stock.picking"/>
                        </group>
                    </group>
                    <separator string="Instructions"/>
                    <field name="instructions" placeholder="What the words mean in your company, which filters to use, and one example call."/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_skill_view_search" model="ir.ui.view">
        <field name="name">ai.skill.search</field>
        <field name="model">ai.skill</field>
        <field name="arch" type="xml">
            <search>
                <field name="name" filter_domain="['|', ('name', 'ilike', self), ('description', 'ilike', self)]"/>
                <field name="instructions"/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_skill" model="ir.actions.act_window">
        <field name="name">Skills</field>
        <field name="res_model">ai.skill</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Teach the assistant something</p>
            <p>A skill is a short guide that the model reads before it answers a kind of question. It grants no rights.</p>
        </field>
    </record>

    <menuitem id="menu_ai_skill" action="action_ai_skill" parent="menu_ai_behaviour" sequence="25"/>
</odoo>
