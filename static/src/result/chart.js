/** @odoo-module **/

import { Component } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { cell } from "./cells";
import { formatNumber } from "./numbers";

/** Bars for grouped results. Amounts in different currencies never share a scale. */
export class Chart extends Component {
    static template = "ai_gate.Chart";
    static props = { groups: Array, columns: Array, measure: Object, onOpen: Function };

    get sections() {
        const { columns, groups, measure } = this.props;
        const currency = columns.find(({ key }) => key === measure.unit);
        const named = columns.filter((column) => column !== currency || columns.length === 1);
        const sections = new Map();
        for (const group of groups) {
            const unit = currency ? cell(currency, group).text : "";
            const labels = named.map((column) => cell(column, group));
            const bar = {
                labels: labels.map((label) => ({ ...label, text: label.text || _t("None") })),
                value: group[measure.key] || 0,
                // A group may have no value to average, which is not an average of 0.
                text: group[measure.key] === false ? "" : formatNumber(measure, group),
            };
            sections.set(unit, [...(sections.get(unit) ?? []), bar]);
        }
        return [...sections].map(([unit, bars]) => ({ unit, bars: this.scaled(bars) }));
    }

    scaled(bars) {
        const values = bars.map(({ value }) => value);
        const low = Math.min(0, ...values);
        const span = Math.max(0, ...values) - low || 1;
        return bars.map((bar) => ({
            ...bar,
            start: (100 * (Math.min(0, bar.value) - low)) / span,
            width: (100 * Math.abs(bar.value)) / span,
        }));
    }
}
