/** @odoo-module **/

import { Component, onMounted, useEffect, useRef, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";

export class Composer extends Component {
    static template = "ai_gate.Composer";
    static props = {};

    setup() {
        this.chat = useState(useService("ai_gate_chat"));
        this.page = useState(useService("ai_gate_page"));
        this.input = useRef("input");
        // Not t-model: a render that is a frame late would put older text back under the caret.
        useEffect(() => this.showText());
        onMounted(() => this.input.el.focus());
    }

    showText() {
        const { el } = this.input;
        if (el.value !== this.chat.saved.text) {
            el.value = this.chat.saved.text;
        }
        el.style.height = "auto";
        el.style.height = `${el.scrollHeight}px`;
    }

    get pageName() {
        const { record, selection, subject } = this.page;
        const name = subject.name || _t("Open page");
        if (record || !selection?.ids.length) {
            return name;
        }
        return selection.all ? _t("All selected: %s", name) : _t("%(count)s selected: %(name)s", { count: selection.ids.length, name });
    }

    get hasText() {
        return Boolean(this.chat.saved.text.trim());
    }

    onKeydown(ev) {
        if (ev.key === "Enter" && !ev.shiftKey && !ev.isComposing) {
            ev.preventDefault();
            this.send();
        }
    }

    send() {
        this.input.el.focus();
        return this.chat.sendTyped();
    }

    stop() {
        this.input.el.focus();
        return this.chat.stop();
    }

    withhold(withheld) {
        this.page.withheld = withheld;
        this.input.el.focus();
    }
}
