/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { canDownload, downloadTable } from "../files/download_table";
import { cell, recordCells, recordColumns, typedCell } from "./cells";
import { Chart } from "./chart";
import { isNumber } from "./numbers";
import { Sources } from "./sources";

const FIRST_ROWS = { table: 5, chart: 12 };
const FUNCTIONS = {
    avg: _t("average"),
    min: _t("lowest"),
    max: _t("highest"),
    count: _t("count"),
    count_distinct: _t("distinct"),
};

/** What a tool found, drawn from its own data, with the way to check it in Odoo. */
export class Result extends Component {
    static template = "ai_gate.Result";
    static components = { Chart, Sources };
    static props = { result: Object, unfolded: Boolean };

    setup() {
        this.chat = useService("ai_gate_chat");
        this.state = useState({ unfolded: null, all: false, table: false, measure: 0 });
        this.isNumber = isNumber;
        this.canDownload = canDownload;
    }

    get display() {
        return this.props.result.display ?? {};
    }

    get action() {
        return this.display.action ?? this.props.result.action;
    }

    get allRows() {
        const { records, groups } = this.props.result;
        return (this.display.columns && (records ?? groups)) || [];
    }

    get unfolded() {
        return this.allRows.length > 0 && (this.state.unfolded ?? this.props.unfolded);
    }

    get measures() {
        const measures = (this.display.measures ?? []).map((measure) => ({
            ...measure,
            label: FUNCTIONS[measure.function] ? `${measure.label} (${FUNCTIONS[measure.function]})` : measure.label,
            type: measure.function.startsWith("count") ? "integer" : measure.type,
        }));
        return [...measures, { key: "__count", label: _t("Count"), type: "integer", function: "count" }];
    }

    /** What a chart can show. The count is always among them. */
    get numbers() {
        return this.measures.filter(isNumber);
    }

    get canChart() {
        return this.props.result.groups?.length > 1 && isNumber(this.measures[0]);
    }

    get isChart() {
        return this.canChart && !this.state.table;
    }

    get rows() {
        return this.state.all ? this.allRows : this.allRows.slice(0, FIRST_ROWS[this.isChart ? "chart" : "table"]);
    }

    get columns() {
        return this.props.result.records ? recordColumns(this.display) : [...this.display.columns, ...this.measures];
    }

    cells(row) {
        return this.props.result.records
            ? recordCells(this.display, row)
            : this.columns.map((column) => cell(column, row));
    }

    get moreText() {
        return _t("Show all %s", this.allRows.length);
    }

    get openAllText() {
        const { total } = this.props.result;
        return total ? _t("Open all %s", total) : _t("Open all groups");
    }

    /** The tool gave only part of what matches. */
    get isPartial() {
        const { cut, total } = this.props.result;
        return Boolean(cut) || total > this.allRows.length;
    }

    get downloadText() {
        return this.isPartial ? _t("Download these %s", this.allRows.length) : _t("Download");
    }

    download() {
        const rows = this.allRows.map((row) => this.columns.map((column) => typedCell(column, row)));
        return downloadTable([this.columns.map(({ label }) => label), ...rows]);
    }

    openLink({ model, id }) {
        return this.chat.openRecord(model, id);
    }
}
