<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="role_contacts" model="ai.role">
        <field name="name">Contacts</field>
        <field name="code">contacts</field>
        <field name="sequence">10</field>
        <field name="model_name">res.partner</field>
        <field name="description">Enter and correct people, companies and their addresses, and merge duplicates. Bank accounts stay closed, and so does the e-mail address of anyone who can log in.</field>
    </record>

    <!-- A new parent company takes over the contact's journal items. -->
    <record id="role_contacts_rule_contact" model="ai.role.rule">
        <field name="role_id" ref="role_contacts"/>
        <field name="name">Contacts and their addresses</field>
        <field name="model_name">res.partner</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="field_names">child_ids, parent_id</field>
    </record>

    <record id="role_contacts_rule_tag" model="ai.role.rule">
        <field name="role_id" ref="role_contacts"/>
        <field name="name">Contact tags</field>
        <field name="model_name">res.partner.category</field>
        <field name="perm_create" eval="True"/>
    </record>

    <record id="role_contacts_action_create_company" model="ai.role.action">
        <field name="role_id" ref="role_contacts"/>
        <field name="name">Make a company of a contact's company name</field>
        <field name="model_name">res.partner</field>
        <field name="method">create_company</field>
    </record>

    <record id="role_contacts_action_merge" model="ai.role.action">
        <field name="role_id" ref="role_contacts"/>
        <field name="name">Merge contacts that have no login</field>
        <field name="model_name">res.partner</field>
        <field name="method">base.action_partner_merge</field>
        <field name="condition">[('user_ids', '=', False)]</field>
    </record>

    <record id="role_contacts_action_merge_dialog" model="ai.role.action">
        <field name="role_id" ref="role_contacts"/>
        <field name="name">Merge the contacts, in that dialog</field>
        <field name="model_name">base.partner.merge.automatic.wizard</field>
        <field name="method">action_merge</field>
    </record>
</odoo>
