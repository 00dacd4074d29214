/** @odoo-module **/

import { Component, onMounted, useEffect, useRef, useState } from "@odoo/owl";
import { ConfirmationDialog } from "@web/core/confirmation_dialog/confirmation_dialog";
import { deserializeDateTime, formatDateTime } from "@web/core/l10n/dates";
import { _t } from "@web/core/l10n/translation";
import { KeepLast } from "@web/core/utils/concurrency";
import { useAutofocus, useService } from "@web/core/utils/hooks";
import { useDebounced } from "@web/core/utils/timing";
import { explain } from "../chat/errors";

const PAGE = 50;
const TYPING_MILLISECONDS = 250;

export class History extends Component {
    static template = "ai_gate.History";
    static props = { currentId: Number, onSelect: Function };

    setup() {
        this.chat = useService("ai_gate_chat");
        this.dialog = useService("dialog");
        this.orm = useService("orm");
        this.state = useState({ conversations: null, more: false, searched: false, error: "", renaming: null });
        this.query = { search: "", limit: PAGE };
        this.loads = new KeepLast();
        this.loadSoon = useDebounced(() => this.load(), TYPING_MILLISECONDS);
        onMounted(() => void this.load());
        useAutofocus();
        this.root = useRef("root");
        const input = useRef("name");
        useEffect(
            (el) => {
                el?.focus();
                el?.select();
            },
            () => [input.el]
        );
    }

    async load() {
        const { query } = this;
        try {
            const found = await this.loads.add(this.orm.silent.call("ai.conversation", "history", [], query));
            Object.assign(this.state, found, { searched: Boolean(query.search.trim()), error: "" });
        } catch (error) {
            Object.assign(this.state, { conversations: null, error: explain(error) });
        }
    }

    search(search) {
        this.query = { search, limit: PAGE };
        this.loadSoon();
    }

    showOlder() {
        this.query = { ...this.query, limit: this.query.limit + PAGE };
        return this.load();
    }

    async manage(...args) {
        await this.chat.manage(...args);
        // Not awaited: it never settles once the history is closed.
        this.load();
    }

    when(conversation) {
        const time = deserializeDateTime(conversation.updated_at);
        return { relative: time.toRelative(), exact: formatDateTime(time) };
    }

    onNameKeydown(ev, conversation) {
        if (["Enter", "Escape"].includes(ev.key) && !ev.isComposing) {
            ev.stopPropagation();
            this.rename(conversation, ev.key === "Enter" ? ev.target.value : "");
            this.root.el.focus();
        }
    }

    rename({ id, name }, typed) {
        if (this.state.renaming === id) {
            this.state.renaming = null;
            return typed.trim() && typed !== name && this.manage(id, "rename", typed);
        }
    }

    remove({ id, name }) {
        this.dialog.add(ConfirmationDialog, {
            title: _t("Delete this conversation?"),
            body: _t("“%s” and all that was said in it will be gone. Changes that you confirmed stay.", name),
            confirmLabel: _t("Delete"),
            confirm: () => this.manage(id, "remove"),
            cancel: () => {},
        });
    }
}
