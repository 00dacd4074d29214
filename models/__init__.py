# isort: off
# A model comes after those that it inherits from, and an SQL view after the tables that it reads.
from . import base, ir_actions_server, ir_attachment, ir_http, ir_property, ir_ui_menu, res_config_settings, res_users
from . import ir_model_fields
from . import discuss_channel, mail_activity, mail_mail, mail_thread
from . import ai_configuration_mixin, ai_endpoint_mixin, ai_journal_mixin, ai_outcome_mixin, ai_record_mixin
from . import ai_change_kind_mixin, ai_model_name_mixin
from . import ai_agent, ai_allowed_action, ai_capability, ai_policy_rule, ai_provider
from . import ai_mcp_client, ai_mcp_connection, ai_mcp_token
from . import ai_mcp_endpoint, ai_mcp_server, ai_mcp_tool, ai_search_engine
from . import ai_mcp_server_oauth, ai_mcp_sign_in
from . import ai_action_tool, ai_action_tool_argument, ir_actions_server_tool
from . import ai_ban, ai_gate, ai_log, ai_pending_write, ai_violation
from . import ai_customization, ai_memory, ai_memory_link, ai_skill
from . import ai_conversation, ai_run, ai_run_entry, ai_run_lease, ai_run_panel, ai_usage
from . import ai_channel_rule, ai_inbox_request, ai_retention, ai_task, ai_work_item
from . import ai_agent_alias, ai_email, ai_rehearsal, ai_rehearsal_result, ai_upload
from . import ai_role_mixin, ai_role, ai_role_action, ai_role_rule, ai_pilot, ai_pilot_grant
from . import ai_grant, ai_pending_write_grant, ai_run_subtask, ai_wait
from . import (
    ai_run_scenario,
    ai_scenario,
    ai_scenario_check,
    ai_scenario_check_judging,
    ai_scenario_result,
    ai_scenario_suite,
    ai_scenario_suite_run,
)
from . import ai_knowledge_source, ai_knowledge_source_indexing, ai_knowledge_document, ai_knowledge_passage
from . import ai_conversation_writing, ai_pending_write_filling, ai_starter_prompt, ai_task_filling
from . import ai_watcher, base_watching
from . import ai_missing_rule, ai_pilot_report, ai_track_record
