<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_pilot_report_view_graph" model="ir.ui.view">
        <field name="name">ai.pilot.report.graph</field>
        <field name="model">ai.pilot.report</field>
        <field name="arch" type="xml">
            <graph type="bar" stacked="0" disable_linking="1">
                <field name="date" interval="day"/>
                <field name="event"/>
            </graph>
        </field>
    </record>

    <record id="ai_pilot_report_view_pivot" model="ir.ui.view">
        <field name="name">ai.pilot.report.pivot</field>
        <field name="model">ai.pilot.report</field>
        <field name="arch" type="xml">
            <pivot disable_linking="1">
                <field name="user_id" type="row"/>
                <field name="event" type="col"/>
            </pivot>
        </field>
    </record>

    <record id="ai_pilot_report_view_search" model="ir.ui.view">
        <field name="name">ai.pilot.report.search</field>
        <field name="model">ai.pilot.report</field>
        <field name="arch" type="xml">
            <search>
                <field name="user_id"/>
                <field name="model_id"/>
                <filter name="two_weeks" string="Last Two Weeks"
                        domain="[('date', '&gt;=', (context_today() - relativedelta(days=13)).strftime('%Y-%m-%d'))]"/>
                <filter name="date" string="Date" date="date"/>
                <group expand="0" string="Group By">
                    <filter name="by_event" string="Event" context="{'group_by': 'event'}"/>
                    <filter name="by_user_id" string="User" context="{'group_by': 'user_id'}"/>
                    <filter name="by_model_id" string="Model" context="{'group_by': 'model_id'}"/>
                    <filter name="by_date" string="Day" context="{'group_by': 'date:day'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_pilot_report" model="ir.actions.act_window">
        <field name="name">Pilot Report</field>
        <field name="res_model">ai.pilot.report</field>
        <field name="view_mode">graph,pivot</field>
        <field name="context">{'search_default_two_weeks': 1}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">Nothing happened in this period</p>
            <p>
                Watch proposals, approvals, rejections, undos and violations for two weeks before you let more people
                write.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_pilot_report" action="action_ai_pilot_report" parent="menu_ai_monitoring" sequence="60" groups="group_ai_admin"/>
</odoo>
