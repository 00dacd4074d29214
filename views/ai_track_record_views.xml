<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_track_record_view_list" model="ir.ui.view">
        <field name="name">ai.track.record.list</field>
        <field name="model">ai.track.record</field>
        <field name="arch" type="xml">
            <tree create="0" edit="0" delete="0" action="action_view_proposals" type="object">
                <field name="agent_id"/>
                <field name="change"/>
                <field name="confirmed" string="Unchanged"/>
                <field name="amended"/>
                <field name="rejected"/>
                <field name="undone"/>
                <field name="alone" string="Alone"/>
                <field name="in_a_row"/>
                <field name="standing" string="Grant" widget="badge" decoration-info="standing == 'suggested'"
                       decoration-success="standing == 'active'" decoration-warning="standing == 'suspended'"/>
                <button name="action_grant" type="object" string="Grant…" class="btn-link" invisible="standing in ('active', 'suspended')"/>
                <button name="action_grant" type="object" string="Open" class="btn-link" invisible="standing not in ('active', 'suspended')"/>
            </tree>
        </field>
    </record>

    <record id="ai_track_record_view_search" model="ir.ui.view">
        <field name="name">ai.track.record.search</field>
        <field name="model">ai.track.record</field>
        <field name="arch" type="xml">
            <search>
                <field name="agent_id"/>
                <field name="names"/>
                <filter name="faulted" string="Corrected, Rejected or Undone" domain="[('faulted_at', '!=', False)]"/>
                <group expand="0" string="Group By">
                    <filter name="by_agent_id" string="Agent" context="{'group_by': 'agent_id'}"/>
                    <filter name="by_operation" string="Operation" context="{'group_by': 'operation'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_track_record" model="ir.actions.act_window">
        <field name="name">Track Record</field>
        <field name="res_model">ai.track.record</field>
        <field name="view_mode">tree</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No track record yet</p>
            <p>As you decide on an agent's proposals, each kind of change is counted here. A good record suggests a grant.</p>
        </field>
    </record>

    <menuitem id="menu_ai_track_record" action="action_ai_track_record" parent="menu_ai_agents" sequence="50"/>
</odoo>
