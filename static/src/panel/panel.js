/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { useBus, useService } from "@web/core/utils/hooks";
import { session } from "@web/session";
import { upload } from "../files/uploads";
import { useRoom } from "../page/make_room";
import { Thread } from "../thread/thread";
import { Composer } from "./composer";
import { History } from "./history";
import { suggestionsFor } from "./suggestions";

export class Panel extends Component {
    static template = "ai_gate.Panel";
    static components = { Composer, History, Thread };
    static props = {};

    setup() {
        this.action = useService("action");
        this.chat = useState(useService("ai_gate_chat"));
        this.page = useState(useService("ai_gate_page"));
        this.state = useState({ history: false, visit: 0, dropping: false });
        useRoom("panel");
        // A problem is put right elsewhere in Odoo, so look again whenever the user moves on.
        useBus(this.env.bus, "ACTION_MANAGER:UI-UPDATED", () => {
            if (this.chat.saved.open && this.problem) {
                this.chat.loadSetup();
            }
        });
    }

    get problem() {
        return this.chat.setup?.problem;
    }

    get title() {
        if (this.state.history) {
            return _t("Conversations");
        }
        return (this.chat.runs.length && this.chat.thread.name) || _t("Assistant");
    }

    get suggestions() {
        const { agent, setup } = this.chat;
        return agent ? suggestionsFor(this.page.withheld ? {} : this.page, setup, agent.capabilities) : [];
    }

    get isEmpty() {
        return !this.chat.thread || (this.chat.thread.loaded && !this.chat.runs.length);
    }

    select(id) {
        this.chat.select(id);
        this.state.history = false;
        this.state.visit++;
    }

    selectAgent(id) {
        this.chat.saved.agentId = id;
        // A conversation whose first message was refused still has the agent chosen then.
        this.chat.select();
    }

    toggleHistory() {
        this.state.history = !this.state.history;
    }

    openProviders() {
        return this.action.doAction("ai_gate.action_ai_provider", { clearBreadcrumbs: true });
    }

    onDragOver(ev) {
        if (ev.dataTransfer.types.includes("Files") && this.chat.canUpload && !this.state.history) {
            ev.preventDefault();
            this.state.dropping = true;
        }
    }

    onDrop(ev) {
        this.state.dropping = false;
        return upload(this.chat, [...ev.dataTransfer.files]);
    }

    onKeydown(ev) {
        // Odoo listens on the window: there Escape discards a row's edits and arrows move in a list.
        if (!ev.altKey && !ev.ctrlKey && !ev.metaKey) {
            ev.stopPropagation();
        }
        if (ev.key === "Escape" && !ev.isComposing) {
            return this.state.history ? this.toggleHistory() : this.chat.toggle(false);
        }
    }
}

if (session.ai_gate_user) {
    registry.category("main_components").add("ai_gate.Panel", { Component: Panel });
}
