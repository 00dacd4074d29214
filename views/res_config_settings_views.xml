<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="res_config_settings_view_form" model="ir.ui.view">
        <field name="name">res.config.settings.form.ai_gate</field>
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="base.res_config_settings_view_form"/>
        <field name="arch" type="xml">
            <xpath expr="//form" position="inside">
                <app string="AI" data-string="AI" name="ai_gate">
                    <block title="Control">
                        <setting help="Ends all runs, and refuses every message, tool call and confirmation">
                            <field name="ai_gate_stopped"/>
                        </setting>
                        <setting help="AI reads a model only if a rule of the Access Policy allows it. A pilot's roles open what their jobs need">
                            <field name="ai_gate_reading_needs_allow"/>
                        </setting>
                    </block>
                    <block title="Changes">
                        <setting help="Delicate changes, messages to customers and what cannot be previewed always wait">
                            <field name="ai_gate_write_mode" widget="radio" required="1"/>
                        </setting>
                        <setting string="Proposals Expire After" help="How long a change waits for its confirmation">
                            <div class="mt-2"><field name="ai_gate_proposal_hours" class="oe_inline w-25 me-1"/><span>hours</span></div>
                        </setting>
                        <setting string="Suggest a Grant After" help="Changes of one kind that a supervisor has confirmed unchanged">
                            <div class="mt-2"><field name="ai_gate_grant_threshold" class="oe_inline w-25 me-1"/><span>in a row</span></div>
                        </setting>
                    </block>
                    <block title="Limits">
                        <setting string="Messages" help="That one user may send">
                            <div class="mt-2"><field name="ai_gate_messages_per_minute" class="oe_inline w-25 me-1"/><span>a minute</span></div>
                        </setting>
                        <setting string="Tool Calls" help="That one user may make, from the chat or from a program">
                            <div class="mt-2"><field name="ai_gate_calls_per_minute" class="oe_inline w-25 me-1"/><span>a minute</span></div>
                        </setting>
                        <setting string="Steps of a Run" help="After these the model must answer without tools">
                            <div class="mt-2"><field name="ai_gate_max_steps" class="oe_inline w-25 me-1"/><span>model calls</span></div>
                        </setting>
                        <setting string="Time of a Run" help="Waiting for a person does not count">
                            <div class="mt-2"><field name="ai_gate_run_seconds" class="oe_inline w-25 me-1"/><span>seconds</span></div>
                        </setting>
                        <setting string="Time of a Query" help="A heavier query is stopped">
                            <div class="mt-2"><field name="ai_gate_query_seconds" class="oe_inline w-25 me-1"/><span>seconds</span></div>
                        </setting>
                    </block>
                    <block title="Outside">
                        <setting help="For the capability Web. Each covers its subdomains, and empty means every public site">
                            <field name="ai_gate_web_domains" class="w-100" placeholder="e.g. wikipedia.org, europa.eu"/>
                        </setting>
                        <setting string="Use of the Web" help="By one user or agent">
                            <div class="mt-2"><field name="ai_gate_searches_per_day" class="oe_inline w-25 me-1"/><span>searches a day</span></div>
                            <div class="mt-2"><field name="ai_gate_fetches_per_day" class="oe_inline w-25 me-1"/><span>pages and files a day</span></div>
                        </setting>
                        <setting help="Lets users connect Claude, Cursor and the like to their own Odoo tools. Every change waits in Odoo">
                            <field name="ai_gate_mcp_server"/>
                        </setting>
                    </block>
                    <block title="Daily Caps" help="0 means no cap. A day ends at midnight UTC. Cost follows the prices on each provider, and each agent can have caps of its own.">
                        <setting string="For Each Person" help="Their chats, and what they ask of agents">
                            <div class="mt-2"><field name="ai_gate_user_daily_tokens" class="oe_inline w-25 me-1"/><span>tokens</span></div>
                            <div class="mt-2"><field name="ai_gate_user_daily_cost" class="oe_inline w-25 me-1"/><span>in cost</span></div>
                        </setting>
                        <setting string="For Everyone" help="All people and agents together">
                            <div class="mt-2"><field name="ai_gate_daily_tokens" class="oe_inline w-25 me-1"/><span>tokens</span></div>
                            <div class="mt-2"><field name="ai_gate_daily_cost" class="oe_inline w-25 me-1"/><span>in cost</span></div>
                        </setting>
                    </block>
                    <block title="Retention">
                        <setting string="Keep the Log" help="With its violations. 0 keeps all">
                            <div class="mt-2"><field name="ai_gate_log_days" class="oe_inline w-25 me-1"/><span>days</span></div>
                        </setting>
                        <setting string="Keep Transcripts" help="A conversation counts from its last message. 0 keeps all">
                            <div class="mt-2"><field name="ai_gate_transcript_days" class="oe_inline w-25 me-1"/><span>days</span></div>
                        </setting>
                        <setting string="Keep Previews" help="After that a change cannot be undone. 0 keeps all">
                            <div class="mt-2"><field name="ai_gate_preview_days" class="oe_inline w-25 me-1"/><span>days</span></div>
                        </setting>
                    </block>
                </app>
            </xpath>
        </field>
    </record>

    <record id="action_ai_settings" model="ir.actions.act_window">
        <field name="name">Settings</field>
        <field name="res_model">res.config.settings</field>
        <field name="view_mode">form</field>
        <field name="target">inline</field>
        <field name="context">{'module': 'ai_gate', 'bin_size': False}</field>
    </record>

    <menuitem id="menu_ai_settings" action="action_ai_settings" parent="menu_ai_configuration" sequence="10" groups="base.group_system"/>
</odoo>
