/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { groupRecords, summarizeChanges } from "./summary";

const OPERATIONS = {
    create: { label: _t("Create"), icon: "fa-plus text-success" },
    update: { label: _t("Update"), icon: "fa-pencil text-info" },
    delete: { label: _t("Delete"), icon: "fa-trash text-danger" },
    action: { label: _t("Action"), icon: "fa-bolt text-warning" },
};

const DIFF_STYLES = { "+": "o_ai_added", "-": "o_ai_removed", "@": "text-muted" };

/** What a proposal does: records, old and new values, side effects and outgoing messages. */
export class Preview extends Component {
    static template = "ai_gate.Preview";
    static props = { card: Object };

    setup() {
        this.chat = useService("ai_gate_chat");
        this.unfolded = useState({});
        this.operations = OPERATIONS;
        this.summarizeChanges = summarizeChanges;
    }

    get preview() {
        return { records: [], notes: [], outgoing: [], cautions: [], ...this.props.card.preview };
    }

    get diff() {
        return this.preview.diff.split("\n").map((text) => ({ text, style: DIFF_STYLES[text[0]] }));
    }

    get percent() {
        const { done, total } = this.props.card.progress;
        return (100 * (done + 1)) / (total + 1);
    }

    get progressText() {
        return _t("%(done)s of %(total)s modules are installed", this.props.card.progress);
    }

    groups(asked) {
        const records = this.preview.records.filter((record) => Boolean(record.asked) === asked);
        return groupRecords(records).map((group) => ({ ...group, key: `${group.key},${asked}` }));
    }

    get hiddenText() {
        const { hidden } = this.preview;
        return hidden === 1
            ? _t("1 record that you may not read")
            : _t("%s records that you may not read", hidden);
    }

    countText(group) {
        return _t("%s records", group.records.length);
    }

    shareText(change, group) {
        return _t("on %(count)s of %(total)s", { count: change.count, total: group.records.length });
    }

    toggleText(group) {
        return this.unfolded[group.key]
            ? _t("Hide the records")
            : _t("Show all %s records", group.records.length);
    }

    toggle(group) {
        this.unfolded[group.key] = !this.unfolded[group.key];
    }

    exists(record) {
        const goneWhen = { delete: "applied", create: "undone" };
        return Boolean(record.id) && goneWhen[record.operation] !== this.props.card.state;
    }

    openRecord(record) {
        return this.chat.openRecord(record.model, record.id);
    }
}
