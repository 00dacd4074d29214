"""Odoo runs the files that are imported here. Those in `live/` start servers of their own, and run apart."""

from .admin import (
    test_catalogue,
    test_missing_rules,
    test_neutralizing,
    test_pilot,
    test_pilot_record,
    test_retention,
    test_role_dialogs,
    test_roles,
    test_roles_reading,
)
from .agents import (
    test_agent_accounts,
    test_budgets,
    test_channels,
    test_grants,
    test_overview,
    test_rehearsal,
    test_scenario_answers,
    test_scenario_files,
    test_scenarios,
    test_supervising,
    test_tasks,
    test_waiting,
    test_work_items,
)
from .customize import (
    test_customizing,
    test_customizing_files,
    test_customizing_subviews,
    test_customizing_undo,
    test_setup,
)
from .documents import test_bills, test_chat_files, test_exporting, test_importing, test_reading_files, test_sending
from .gate import (
    test_addon_tools,
    test_arguments,
    test_capabilities,
    test_hiding,
    test_hostile,
    test_hostile_generated,
    test_intruder,
    test_offences,
    test_policy,
    test_properties,
    test_protected,
    test_read_allows,
)
from .knowledge import test_filled_fields, test_knowledge, test_knowledge_hiding, test_writing_help
from .llm import (
    test_fallback,
    test_llm_failures,
    test_llm_reasoning,
    test_llm_services,
    test_llm_wire,
    test_model_list,
    test_provider,
)
from .outside import (
    test_files,
    test_mcp_client,
    test_mcp_endpoint,
    test_mcp_proposals,
    test_mcp_session,
    test_mcp_sign_in,
    test_oauth_connections,
    test_oauth_consent,
    test_outside_runs,
    test_shell,
    test_web,
)
from .project import test_demo, test_everyday, test_suite, test_translations
from .reads import (
    test_asking,
    test_jobs,
    test_labelled_values,
    test_reading,
    test_record_details,
    test_suggestions,
    test_totals,
)
from .runs import (
    test_conversation,
    test_conversation_history,
    test_panel_results,
    test_run_control,
    test_run_dialogue,
    test_run_loop,
    test_run_privacy,
    test_run_proposals,
    test_tools_on_demand,
)
from .tours import (
    test_tour_agents,
    test_tour_chat,
    test_tour_customizing,
    test_tour_documents,
    test_tour_jobs,
    test_tour_knowledge,
    test_tour_menus,
    test_tour_outside,
    test_tour_panel,
    test_tour_proposals,
    test_tour_results,
    test_tour_screens,
    test_tour_trust,
)
from .writes import (
    test_action_tools,
    test_actions,
    test_amending,
    test_automation,
    test_batches,
    test_chatter_tools,
    test_confirming,
    test_containment,
    test_cross_model,
    test_dialog_jobs,
    test_dialogs,
    test_forms,
    test_preview,
    test_sweep,
    test_undo,
    test_whole_jobs,
    test_write_values,
)
