<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_knowledge_source_view_list" model="ir.ui.view">
        <field name="name">ai.knowledge.source.list</field>
        <field name="model">ai.knowledge.source</field>
        <field name="arch" type="xml">
            <tree>
                <field name="name"/>
                <field name="kind"/>
                <field name="model_id"/>
                <field name="group_ids" widget="many2many_tags" optional="show"/>
                <field name="provider_id" optional="show"/>
                <field name="passage_count"/>
                <field name="problems" optional="show" class="text-warning text-truncate text-nowrap"/>
                <field name="progress" widget="progressbar"/>
            </tree>
        </field>
    </record>

    <record id="ai_knowledge_source_view_form" model="ir.ui.view">
        <field name="name">ai.knowledge.source.form</field>
        <field name="model">ai.knowledge.source</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_index" type="object" string="Index Now" class="btn-primary" invisible="not active"/>
                </header>
                <div class="alert alert-warning mb-2" role="alert" invisible="not problems" groups="ai_gate.group_ai_admin"><field name="problems"/></div>
                <sheet>
                    <field name="active" invisible="1"/>
                    <field name="is_busy" invisible="1"/>
                    <field name="model_name" invisible="1"/>
                    <widget name="ai_gate_live" while="is_busy"/>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title">
                        <label for="name"/>
                        <h1><field name="name" placeholder="e.g. Company policies"/></h1>
                    </div>
                    <group>
                        <group>
                            <field name="kind" widget="radio" options="{'horizontal': True}"/>
                            <field name="group_ids" widget="many2many_tags" placeholder="All AI users" options="{'no_create': True}"/>
                            <field name="lang"/>
                            <field name="user_id" widget="many2one_avatar_user" options="{'no_create': True}"/>
                            <field name="provider_id" placeholder="None: searched by words alone" options="{'no_create': True}"/>
                        </group>
                        <group invisible="not id">
                            <field name="progress" widget="progressbar"/>
                            <field name="embedding_progress" widget="progressbar" invisible="not provider_id"/>
                            <field name="document_count"/>
                            <field name="passage_count"/>
                            <field name="indexed_at"/>
                        </group>
                    </group>
                    <group string="Records" invisible="kind != 'records'">
                        <field name="model_id" required="kind == 'records'" options="{'no_create': True, 'no_open': True}"/>
                        <field name="field_ids" widget="many2many_tags" invisible="not model_id" options="{'no_create': True}"
                               domain="[('model_id', '=', model_id), ('store', '=', True), ('ttype', 'in', ('char', 'text', 'html'))]"/>
                        <field name="with_chatter" invisible="not model_id"/>
                        <field name="with_attachments" invisible="not model_id"/>
                        <field name="domain" widget="domain" options="{'model': 'model_name'}" invisible="not model_id"/>
                    </group>
                    <div invisible="kind != 'files'">
                        <separator string="Files"/>
                        <field name="attachment_ids" widget="many2many_binary"/>
                    </div>
                    <div invisible="kind != 'pages'">
                        <separator string="Web Pages"/>
                        <field name="urls" required="kind == 'pages'" placeholder="One address on each line, e.g. https://example.com/returns"/>
                    </div>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_knowledge_source_view_search" model="ir.ui.view">
        <field name="name">ai.knowledge.source.search</field>
        <field name="model">ai.knowledge.source</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="model_id"/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_ai_knowledge_source" model="ir.actions.act_window">
        <field name="name">Knowledge</field>
        <field name="res_model">ai.knowledge.source</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Name a source of knowledge</p>
            <p>
                Records, files or web pages that the assistant can answer from, with links to where it read it.
                Each person finds only what they may read.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_knowledge_source" action="action_ai_knowledge_source" parent="menu_ai_configuration" sequence="23" groups="group_ai_admin"/>
</odoo>
