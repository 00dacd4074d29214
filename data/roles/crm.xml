<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="role_crm" model="ai.role">
        <field name="name">CRM</field>
        <field name="code">crm</field>
        <field name="sequence">20</field>
        <field name="model_name">crm.lead</field>
        <field name="description">Enter leads and opportunities, move them through the pipeline, convert and merge them, and mark them won or lost. A lead's e-mail address and phone number also change its customer's.</field>
    </record>

    <!-- Odoo keeps a lead's e-mail and phone in step with its customer's. Winning or losing one updates lead scoring. -->
    <record id="role_crm_rule_lead" model="ai.role.rule">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Leads and opportunities</field>
        <field name="model_name">crm.lead</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="field_names">partner_id, email_from, phone, stage_id, active, probability</field>
    </record>

    <record id="role_crm_rule_tag" model="ai.role.rule">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Tags of leads</field>
        <field name="model_name">crm.tag</field>
        <field name="perm_create" eval="True"/>
    </record>

    <record id="role_crm_action_won" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Mark an opportunity as won</field>
        <field name="model_name">crm.lead</field>
        <field name="method">action_set_won</field>
    </record>

    <record id="role_crm_action_won_button" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Mark an opportunity as won, with the form's button</field>
        <field name="model_name">crm.lead</field>
        <field name="method">action_set_won_rainbowman</field>
    </record>

    <record id="role_crm_action_lost" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Mark a lead as lost, with a reason</field>
        <field name="model_name">crm.lead</field>
        <field name="method">action_set_lost</field>
        <field name="kwarg_names">lost_reason_id</field>
    </record>

    <record id="role_crm_action_lost_button" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Mark a lead as lost, with a closing note</field>
        <field name="model_name">crm.lead</field>
        <field name="method">crm.crm_lead_lost_action</field>
    </record>

    <record id="role_crm_action_lost_dialog" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Mark it as lost, in that dialog</field>
        <field name="model_name">crm.lead.lost</field>
        <field name="method">action_lost_reason_apply</field>
    </record>

    <record id="role_crm_action_restore" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Restore a lost lead</field>
        <field name="model_name">crm.lead</field>
        <field name="method">action_restore</field>
    </record>

    <record id="role_crm_action_convert" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Convert a lead to an opportunity</field>
        <field name="model_name">crm.lead</field>
        <field name="method">crm.action_crm_lead2opportunity_partner</field>
        <field name="condition">[('type', '=', 'lead')]</field>
    </record>

    <record id="role_crm_action_convert_dialog" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Create the opportunity, in that dialog</field>
        <field name="model_name">crm.lead2opportunity.partner</field>
        <field name="method">action_apply</field>
    </record>

    <record id="role_crm_action_merge" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Merge leads or opportunities</field>
        <field name="model_name">crm.lead</field>
        <field name="method">crm.action_merge_opportunities</field>
    </record>

    <record id="role_crm_action_merge_dialog" model="ai.role.action">
        <field name="role_id" ref="role_crm"/>
        <field name="name">Merge the leads, in that dialog</field>
        <field name="model_name">crm.merge.opportunity</field>
        <field name="method">action_merge</field>
    </record>
</odoo>
