/** @odoo-module **/

import { Component, onMounted, useEffect, useRef, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { FileChip } from "../files/file_chip";
import { discard, upload } from "../files/uploads";

export class Composer extends Component {
    static template = "ai_gate.Composer";
    static components = { FileChip };
    static props = {};

    setup() {
        this.chat = useState(useService("ai_gate_chat"));
        this.page = useState(useService("ai_gate_page"));
        this.input = useRef("input");
        this.picker = useRef("picker");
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

    get hasMessage() {
        return Boolean(this.chat.saved.text.trim() || this.chat.saved.files.length);
    }

    onPicked({ target }) {
        const files = [...target.files];
        // Or picking the same file again would be no change.
        target.value = "";
        this.input.el.focus();
        return upload(this.chat, files);
    }

    /** Cells that are copied from a spreadsheet come both as text and as a picture. The text is meant. */
    onPaste(ev) {
        const { files, types } = ev.clipboardData;
        if (files.length && this.chat.canUpload && !(types.includes("text/plain") && types.includes("text/html"))) {
            ev.preventDefault();
            return upload(this.chat, [...files]);
        }
    }

    discard(file) {
        discard(this.chat, file);
        this.input.el.focus();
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
