# isort: off
# A model comes after those that it inherits from, and an SQL view after the tables that it reads.
from . import base, ir_attachment, ir_http, ir_property, mail_mail, res_config_settings
from . import ai_configuration_mixin, ai_journal_mixin
from . import ai_agent, ai_allowed_action, ai_capability, ai_policy_rule, ai_provider
from . import ai_ban, ai_gate, ai_log, ai_pending_write, ai_violation
from . import ai_memory, ai_memory_link, ai_skill
from . import ai_conversation, ai_run, ai_run_entry, ai_run_lease
from . import ai_missing_rule, ai_pilot_report
