/** @odoo-module **/

import { markRaw, reactive } from "@odoo/owl";
import { browser } from "@web/core/browser/browser";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { SIZES } from "@web/core/ui/ui_service";
import { session } from "@web/session";
import { userId } from "../compat";
import { Conversation } from "./conversation";
import { explain, unreachable } from "./errors";
import { cardsOf, isOpen, isWorking } from "./runs";
import { savedState } from "./saved_state";

/** Leaving a form saves it, which only the user may decide. */
const UNSAVED = ".o_form_dirty, .o_form_status_indicator_buttons:not(.invisible), .o_selected_row, .modal";

/** The problems with which the gate refuses everything, so that a confirmed proposal would fail. */
const OBSTACLES = ["stopped", "banned"];
const RETRY_MILLISECONDS = 3000;

function newToken() {
    // crypto.randomUUID is missing on a plain http host.
    return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** What the panel shows and does. Components observe it with `useState`. */
export class Chat {
    /** The answer of `panel_state`, once it has come. */
    setup = null;
    /** Why it has not come. */
    setupError = "";
    /** The state of the open conversation, if there is one. */
    thread = null;
    error = "";
    sending = false;
    deciding = false;
    /** The names of the files that are on their way to the server. */
    uploading = [];

    constructor(env, { action, ai_gate_page: page, menu, orm, ui }) {
        this.services = markRaw({ action, menu, orm: orm.silent, page, ui });
        this.saved = savedState(`ai_gate.chat,${session.db},${userId(env)}`, {
            open: false,
            conversationId: null,
            agentId: null,
            text: "",
            files: [],
            attempt: null,
        });
    }

    get runs() {
        return this.thread?.runs ?? [];
    }

    get working() {
        return this.runs.some(isWorking);
    }

    get openRun() {
        return this.runs.find(isOpen);
    }

    get agent() {
        const agents = this.setup?.agents ?? [];
        const current = agents.find(({ id }) => id === (this.thread?.agentId ?? this.saved.agentId));
        return this.thread?.agentId ? current : current ?? agents[0];
    }

    /** What the administrator wants users to know of the model that answers. */
    get notice() {
        return (this.agent ?? this.setup)?.notice;
    }

    get canSend() {
        return !this.sending && !this.uploading.length && !this.working && !this.setup?.problem;
    }

    get canUpload() {
        return Boolean(this.setup && !this.setup.problem && this.agent?.capabilities.includes("read"));
    }

    get isBarred() {
        return OBSTACLES.includes(this.setup?.problem?.code);
    }

    toggle(open = !this.saved.open) {
        this.saved.open = open;
        if (open) {
            this.error = "";
            this.loadSetup();
            this.conversation?.refresh(0);
        }
    }

    async loadSetup() {
        browser.clearTimeout(this.setupTimer);
        const wasUnreachable = this.error === unreachable();
        try {
            this.setup = await this.services.orm.call("ai.conversation", "panel_state", []);
        } catch (error) {
            this.setupError = explain(error);
            if (!error.data) {
                this.setupTimer = browser.setTimeout(() => this.catchUp(), RETRY_MILLISECONDS);
            }
            return;
        }
        this.setupError = "";
        const { problem } = this.setup;
        // The server is back. And the panel shows a problem itself, for as long as it lasts.
        if ((wasUnreachable && this.error === unreachable()) || (problem && this.error.includes(problem.message))) {
            this.error = "";
        }
    }

    /** Reads what may have changed while the user was in another tab, or offline. */
    catchUp() {
        if (this.saved.open) {
            this.loadSetup();
            this.conversation?.refresh();
        }
    }

    onObstacle(code) {
        if (this.setup && (code ? code !== this.setup.problem?.code : this.isBarred)) {
            this.loadSetup();
        }
    }

    /** Shows a past conversation or, without an id, an empty one. What is typed stays. */
    select(id = null) {
        this.conversation?.close();
        const listeners = {
            onGone: () => this.select(),
            onWritten: (cards) => this.showChanges(cards),
            onNavigate: (action) => this.open(action, { byItself: true }),
            onObstacle: (code) => this.onObstacle(code),
        };
        this.conversation = id && markRaw(new Conversation(this.services.orm, id, listeners));
        this.thread = this.conversation?.state ?? null;
        this.saved.conversationId = id;
        this.error = "";
        this.conversation?.refresh();
    }

    /** A page that was loaded before Odoo itself changed has the old views and menus. */
    showChanges(cards) {
        if (!cards.some((card) => card.reloads)) {
            this.services.page.showChanges(cards);
        } else if (!document.querySelector(UNSAVED)) {
            browser.location.reload();
        }
    }

    onNotification(payload) {
        if (payload.conversation_id === this.conversation?.id) {
            this.conversation.onNotification(payload);
        }
    }

    /** Sends what is typed, and clears it only once the server has it. */
    async sendTyped() {
        const { text } = this.saved;
        if ((await this.send(text.trim())) && this.saved.text.startsWith(text)) {
            this.saved.text = this.saved.text.slice(text.length);
        }
    }

    /** @returns {Promise<boolean>} whether the server took the message */
    async send(text) {
        const ids = this.saved.files.map(({ id }) => id);
        const message = { text, page: this.services.page.shared, attachment_ids: ids };
        const isSent = Boolean(text || ids.length) && (await this.startRun("send", message));
        if (isSent) {
            this.saved.files = this.saved.files.filter(({ id }) => !ids.includes(id));
        }
        return isSent;
    }

    /** The open conversation. If there is none, one is started. */
    async started() {
        if (!this.conversation) {
            this.starting ??= this.services.orm.call("ai.conversation", "start", [], { agent_id: this.agent?.id });
            const id = await this.starting.finally(() => (this.starting = null));
            if (!this.conversation) {
                this.select(id);
            }
        }
        return this.conversation;
    }

    /** Asks a run's question again, about the page that was open then. */
    retry(run) {
        return this.startRun("retry", { run_id: run.id });
    }

    async startRun(method, message) {
        if (!this.canSend) {
            return false;
        }
        const { orm } = this.services;
        Object.assign(this, { sending: true, error: "" });
        try {
            const conversation = await this.started();
            const token = this.tokenFor(message.run_id ?? [message.text, ...message.attachment_ids].join());
            await orm.call("ai.conversation", method, [[conversation.id]], { ...message, token });
            await conversation.expectRun();
            this.saved.attempt = null;
            return true;
        } catch (error) {
            this.error = _t("Not sent. %s", explain(error));
            this.loadSetup();
            return false;
        } finally {
            this.sending = false;
        }
    }

    /** A message whose answer was lost keeps its token, so that sending it again starts no second run. */
    tokenFor(text) {
        const { attempt, conversationId } = this.saved;
        if (attempt?.text !== text || attempt.conversationId !== conversationId) {
            this.saved.attempt = { text, conversationId, token: newToken() };
        }
        return this.saved.attempt.token;
    }

    stop() {
        const run = this.openRun;
        return run && this.call(run, "ai.run", "action_cancel", [run.id]);
    }

    /** Calls a button of `ai.pending.write` on some cards of a run. */
    async decide(run, method, cards) {
        if (this.deciding) {
            return;
        }
        const ids = cards.map(({ id }) => id);
        this.deciding = true;
        await this.call(run, "ai.pending.write", method, ids);
        this.deciding = false;
        const asking = this.runs.flatMap(cardsOf).find((card) => ids.includes(card.id) && card.action);
        if (asking && method === "action_confirm") {
            await this.openAction(asking);
        }
    }

    /** Opens the dialog that a confirmed business action asked for. */
    openAction(card) {
        const action = JSON.parse(JSON.stringify(card.action));
        return this.services.action.doAction(action, { onClose: () => this.services.page.showChanges([]) });
    }

    choose(run, step, place) {
        return this.call(run, "ai.run", "choose", [run.id], step.id, place);
    }

    /** Shows a window action or a menu on the page. */
    async open(action, { byItself = false } = {}) {
        const { action: actions, menu, page, ui } = this.services;
        if (byItself && (!this.saved.open || document.querySelector(UNSAVED))) {
            return;
        }
        const { in_open_list: inOpenList, ...plain } = JSON.parse(JSON.stringify(action));
        if (inOpenList && page.list?.model === action.res_model) {
            page.bus.trigger("search", { domain: plain.domain, groupBy: plain.context.group_by });
        } else {
            await (action.menu_id ? menu.selectMenu(action.menu_id) : actions.doAction(plain));
        }
        if (ui.size < SIZES.LG) {
            // There the panel covers the page.
            this.toggle(false);
        }
    }

    openRecord(model, resId) {
        return this.open({ type: "ir.actions.act_window", res_model: model, res_id: resId, views: [[false, "form"]] });
    }

    /** Calls `rename` or `remove` on a conversation. */
    async manage(id, method, ...args) {
        this.error = "";
        try {
            await this.services.orm.call("ai.conversation", method, [[id], ...args]);
        } catch (error) {
            this.error = explain(error);
        }
        if (id === this.conversation?.id) {
            await this.conversation.refresh();
        }
    }

    /** Opens the panel on a new conversation, and sends the text. If that fails, the text waits in the box. */
    async ask(text) {
        this.toggle(true);
        this.select();
        if (!(await this.send(text))) {
            this.saved.text ||= text;
        }
    }

    async call(run, model, method, ...args) {
        const { conversation } = this;
        this.error = "";
        try {
            await this.services.orm.call(model, method, args);
        } catch (error) {
            this.error = explain(error);
        }
        await conversation.refresh(run.id);
    }
}

export const chatService = {
    dependencies: ["action", "ai_gate_page", "bus_service", "menu", "orm", "ui"],

    start(env, services) {
        if (!session.ai_gate_user) {
            return null;
        }
        const chat = reactive(new Chat(env, services));
        services.bus_service.subscribe("ai_gate/run", (payload) => chat.onNotification(payload));
        services.bus_service.subscribe("ai_gate/notice", () => chat.catchUp());
        for (const event of ["focus", "online"]) {
            browser.addEventListener(event, () => chat.catchUp());
        }
        chat.select(chat.saved.conversationId);
        if (chat.saved.open) {
            chat.loadSetup();
        }
        return chat;
    },
};

registry.category("services").add("ai_gate_chat", chatService);
