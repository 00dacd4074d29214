/** @odoo-module **/

import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";

registry.category("command_categories").add("ai_gate", {}, { sequence: 200 });

// Whatever is typed in the command palette can be asked. It comes last, so that Enter still runs a matching command.
registry.category("command_provider").add("ai_gate", {
    provide(env, { searchValue }) {
        const chat = env.services.ai_gate_chat;
        const text = searchValue?.trim();
        return chat && text ? [{ name: _t("Ask the assistant: %s", text), category: "ai_gate", action: () => void chat.ask(text) }] : [];
    },
});
