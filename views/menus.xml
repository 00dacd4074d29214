<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <menuitem id="menu_ai_root" name="AI" sequence="95" groups="group_ai_user,base.group_system" web_icon="ai_gate,static/description/icon.png"/>
    <menuitem id="menu_ai_agents" name="Agents" parent="menu_ai_root" sequence="30"/>
    <menuitem id="menu_ai_monitoring" name="Monitoring" parent="menu_ai_root" sequence="50"/>
    <menuitem id="menu_ai_configuration" name="Configuration" parent="menu_ai_root" sequence="90" groups="group_ai_admin,base.group_system"/>
    <menuitem id="menu_ai_behaviour" name="Behaviour" parent="menu_ai_configuration" sequence="30" groups="group_ai_admin"/>
</odoo>
