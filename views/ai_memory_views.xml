<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_memory_view_list" model="ir.ui.view">
        <field name="name">ai.memory.list</field>
        <field name="model">ai.memory</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0">
                <field name="content"/>
                <field name="link_ids" widget="many2many_tags"/>
                <field name="agent_id" optional="hide"/>
                <field name="tainted" optional="show"/>
                <field name="create_date" string="Saved on"/>
            </tree>
        </field>
    </record>

    <record id="ai_memory_view_kanban" model="ir.ui.view">
        <field name="name">ai.memory.kanban</field>
        <field name="model">ai.memory</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" create="0" records_draggable="0">
                <templates>
                    <t t-name="kanban-box">
                        <div class="oe_kanban_global_click">
                            <div><field name="content"/></div>
                            <div class="mt-1 text-muted"><field name="create_date"/></div>
                        </div>
                    </t>
                </templates>
            </kanban>
        </field>
    </record>

    <record id="ai_memory_view_form" model="ir.ui.view">
        <field name="name">ai.memory.form</field>
        <field name="model">ai.memory</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" duplicate="0">
                <sheet>
                    <group>
                        <field name="content"/>
                        <field name="link_ids" widget="many2many_tags" invisible="not link_ids"/>
                        <field name="agent_id" invisible="not agent_id"/>
                        <field name="create_date" string="Saved on"/>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_memory_view_search" model="ir.ui.view">
        <field name="name">ai.memory.search</field>
        <field name="model">ai.memory</field>
        <field name="arch" type="xml">
            <search>
                <field name="content"/>
                <filter name="saved" string="Saved on" date="create_date"/>
            </search>
        </field>
    </record>

    <record id="action_ai_memory" model="ir.actions.act_window">
        <field name="name">Memories</field>
        <field name="res_model">ai.memory</field>
        <field name="view_mode">tree,kanban,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">The assistant remembers nothing about you</p>
            <p>Ask it to remember something, and it shows here. Nobody else can see your memories, and you can delete any.</p>
        </field>
    </record>

    <menuitem id="menu_ai_memory" action="action_ai_memory" parent="menu_ai_root" sequence="20"/>
</odoo>
