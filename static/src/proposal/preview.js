/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { RecordGroup } from "./record_group";
import { groupRecords } from "./summary";

const DIFF_STYLES = { "+": "o_ai_added", "-": "o_ai_removed", "@": "text-muted" };

/** What a proposal does: records, old and new values, side effects and outgoing messages. */
export class Preview extends Component {
    static template = "ai_gate.Preview";
    static components = { RecordGroup };
    static props = { card: Object };

    setup() {
        this.state = useState({ unfolded: false });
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

    /** What a button makes or moves on is the point of pressing it, so that is no side effect. */
    getSections() {
        const { records, rows } = this.preview;
        const isAction = records.some((record) => record.operation === "action");
        const leads = (record) => record.asked || record.filled || (isAction && record.news);
        const open = records.filter((record) => !record.folded);
        return {
            // An import has more rows than it shows.
            leading: groupRecords(open.filter(leads)).map((group) => ({ ...group, total: group.key === "batch" && rows })),
            effects: groupRecords(open.filter((record) => !leads(record))),
            folded: groupRecords(records.filter((record) => record.folded)),
        };
    }

    get hiddenText() {
        const { hidden } = this.preview;
        return hidden === 1
            ? _t("1 record that you may not read")
            : _t("%s records that you may not read", hidden);
    }

    foldedText(groups) {
        const count = groups.flatMap((group) => group.records).length;
        return count === 1 ? _t("1 more record") : _t("%s more records", count);
    }

    foldedKinds(groups) {
        const counts = new Map();
        for (const { label, records } of groups) {
            counts.set(label, (counts.get(label) ?? 0) + records.length);
        }
        return [...counts].map(([label, count]) => `${label} (${count})`).join(", ");
    }
}
