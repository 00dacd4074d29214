<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="ai_ban_view_list" model="ir.ui.view">
        <field name="name">ai.ban.list</field>
        <field name="model">ai.ban</field>
        <field name="arch" type="xml">
            <tree decoration-muted="not in_force">
                <field name="create_date" string="Since"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="reason"/>
                <field name="expires_at"/>
                <field name="in_force" column_invisible="1"/>
                <button name="action_lift" type="object" string="Lift" icon="fa-unlock" invisible="not in_force"/>
            </tree>
        </field>
    </record>

    <record id="ai_ban_view_form" model="ir.ui.view">
        <field name="name">ai.ban.form</field>
        <field name="model">ai.ban</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_lift" type="object" string="Lift" invisible="not id or not in_force"/>
                </header>
                <sheet>
                    <field name="in_force" invisible="1"/>
                    <widget name="web_ribbon" title="Ended" bg_color="text-bg-secondary" invisible="in_force"/>
                    <group>
                        <group>
                            <field name="user_id" widget="many2one_avatar_user" domain="[('share', '=', False)]" options="{'no_create': True}"/>
                            <field name="expires_at" placeholder="Until it is lifted"/>
                            <field name="reason"/>
                        </group>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="ai_ban_view_search" model="ir.ui.view">
        <field name="name">ai.ban.search</field>
        <field name="model">ai.ban</field>
        <field name="arch" type="xml">
            <search>
                <field name="user_id"/>
                <filter name="in_force" string="In Force"
                        domain="['|', ('expires_at', '=', False), ('expires_at', '&gt;', datetime.datetime.now().to_utc().strftime('%Y-%m-%d %H:%M:%S'))]"/>
                <group expand="0" string="Group By">
                    <filter name="by_user_id" string="User" context="{'group_by': 'user_id'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_ai_ban" model="ir.actions.act_window">
        <field name="name">Bans</field>
        <field name="res_model">ai.ban</field>
        <field name="view_mode">tree,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">Nobody is banned</p>
            <p>
                Three strikes in 24 hours keep a user from AI for an hour. You can also ban someone yourself, and lift
                any ban.
            </p>
        </field>
    </record>

    <menuitem id="menu_ai_ban" action="action_ai_ban" parent="menu_ai_monitoring" sequence="40" groups="group_ai_admin"/>
</odoo>
