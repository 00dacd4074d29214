/** @odoo-module **/

import { Component, useEffect, useRef, useState } from "@odoo/owl";
import { ConfirmationDialog } from "@web/core/confirmation_dialog/confirmation_dialog";
import { deserializeDateTime, formatDateTime } from "@web/core/l10n/dates";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";

export class History extends Component {
    static template = "ai_gate.History";
    static props = { conversations: Array, currentId: Number, onSelect: Function };

    setup() {
        this.chat = useService("ai_gate_chat");
        this.dialog = useService("dialog");
        this.state = useState({ renaming: null });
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
            return typed.trim() && typed !== name && this.chat.manage(id, "rename", typed);
        }
    }

    remove({ id, name }) {
        this.dialog.add(ConfirmationDialog, {
            title: _t("Delete this conversation?"),
            body: _t("“%s” and all that was said in it will be gone. Changes that you confirmed stay.", name),
            confirmLabel: _t("Delete"),
            confirm: () => this.chat.manage(id, "remove"),
            cancel: () => {},
        });
    }
}
