/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { Dialog } from "@web/core/dialog/dialog";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { explain } from "../chat/errors";

const INPUT_TYPES = { date: "date", datetime: "datetime-local" };

/** Corrects a proposal's values and leaves rows out, or rejects it with a reason. */
export class AmendDialog extends Component {
    static template = "ai_gate.AmendDialog";
    static components = { Dialog };
    static props = { card: Object, onDone: Function, close: Function };

    setup() {
        this.orm = useService("orm");
        /** `typed` is by part and field, and holds only what the person has touched. */
        this.state = useState({ typed: {}, without: {}, reason: "", error: "", busy: false });
        this.title = this.props.card.title;
        this.records = this.props.card.amendable?.records ?? [];
    }

    get hasCorrections() {
        return Object.keys(this.state.typed).length > 0 || Object.values(this.state.without).some(Boolean);
    }

    inputType(field) {
        return INPUT_TYPES[field.type] ?? "text";
    }

    onInput(record, field, text) {
        // The server reads a name, a label, a number or a date from its text, as it does for a model.
        const value = field.type === "many2many" ? text.split(",").map((name) => name.trim()).filter(Boolean) : text;
        this.state.typed[record.part] = { ...this.state.typed[record.part], [field.name]: value };
    }

    keepText(record) {
        return _t("Keep %s", record.name);
    }

    amend() {
        const without = Object.keys(this.state.without).filter((part) => this.state.without[part]);
        return this.call("action_amend", { values: {}, parts: this.state.typed, without });
    }

    reject() {
        return this.call("action_reject", { reason: this.state.reason });
    }

    async call(method, kwargs) {
        Object.assign(this.state, { busy: true, error: "" });
        try {
            const result = await this.orm.call("ai.pending.write", method, [[this.props.card.id]], kwargs);
            this.props.close();
            await this.props.onDone(method === "action_amend" ? result : this.props.card.id);
        } catch (error) {
            Object.assign(this.state, { busy: false, error: explain(error) });
        }
    }
}
