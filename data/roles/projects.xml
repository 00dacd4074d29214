<?xml version="1.0" encoding="utf-8"?>
<odoo noupdate="1">
    <record id="role_projects" model="ai.role">
        <field name="name">Projects</field>
        <field name="code">projects</field>
        <field name="sequence">70</field>
        <field name="model_name">project.task</field>
        <field name="description">Enter tasks and sub-tasks, assign them, move them through their stages, and mark them done. The projects themselves, and archived tasks, stay closed.</field>
    </record>

    <!-- A task's state is delicate, so it needs a rule of its own. Assigning someone gives them a personal stage. -->
    <record id="role_projects_rule_task" model="ai.role.rule">
        <field name="role_id" ref="role_projects"/>
        <field name="name">Tasks and sub-tasks, unless they are archived</field>
        <field name="model_name">project.task</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="condition">[('active', '=', True)]</field>
        <field name="field_names">child_ids, state, stage_id, user_ids, project_id</field>
    </record>

    <record id="role_projects_rule_milestone" model="ai.role.rule">
        <field name="role_id" ref="role_projects"/>
        <field name="name">Milestones</field>
        <field name="model_name">project.milestone</field>
        <field name="perm_create" eval="True"/>
        <field name="perm_write" eval="True"/>
    </record>

    <record id="role_projects_rule_tag" model="ai.role.rule">
        <field name="role_id" ref="role_projects"/>
        <field name="name">Tags of tasks</field>
        <field name="model_name">project.tags</field>
        <field name="perm_create" eval="True"/>
    </record>
</odoo>
