/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { canDownload, downloadTable, fromText } from "../files/download_table";
import { Changes } from "./changes";
import { columnsOf, summarizeChanges } from "./summary";

const OPERATIONS = {
    create: { label: _t("Create"), icon: "fa-plus text-success" },
    update: { label: _t("Update"), icon: "fa-pencil text-info" },
    delete: { label: _t("Delete"), icon: "fa-trash text-danger" },
    action: { label: _t("Action"), icon: "fa-bolt text-warning" },
};

/** A longer table starts with this many rows. */
const FIRST_ROWS = 6;

/** A preview's records of one kind: one by one, as a table, or as a summary. */
export class RecordGroup extends Component {
    static template = "ai_gate.RecordGroup";
    static components = { Changes };
    static props = { group: Object, state: { optional: true } };

    setup() {
        this.chat = useService("ai_gate_chat");
        this.unfolded = useState({ records: false, columns: false });
        this.canDownload = canDownload;
    }

    get records() {
        return this.props.group.records;
    }

    get operation() {
        return OPERATIONS[this.props.group.operation];
    }

    get summary() {
        return summarizeChanges(this.records);
    }

    get withheld() {
        return this.records.reduce((count, record) => count + (record.withheld ?? 0), 0);
    }

    get hasMoreRows() {
        return this.records.length > FIRST_ROWS;
    }

    getTable() {
        const all = columnsOf(this.records);
        const columns = all.filter((column) => this.unfolded.columns || !column.folded);
        const rows = this.records.slice(0, this.unfolded.records ? undefined : FIRST_ROWS).map((record) => {
            const changes = new Map(record.changes.map((change) => [change.field, change]));
            return { record, cells: columns.map((column) => changes.get(column.field)) };
        });
        return { columns, rows, foldedColumns: all.filter((column) => column.folded).length };
    }

    /** Every row and column, with the old value beside the new one where there is one. */
    download() {
        const sides = this.records.every((record) => record.operation === "create") ? ["new"] : ["old", "new"];
        const columns = columnsOf(this.records).flatMap((column) => sides.map((side) => ({ ...column, side })));
        const headings = columns.map(({ label, side }) => (side === "old" ? _t("%s (before)", label) : label));
        const rows = this.records.map(({ name, changes }) => {
            const texts = columns.map(({ field, side }) => changes.find((change) => change.field === field)?.[side] ?? "");
            return [name, ...texts.map((text, place) => (columns[place].number ? fromText(text) : text))];
        });
        return downloadTable([[this.props.group.label, ...headings], ...rows]);
    }

    get isSample() {
        return this.props.group.total > this.records.length;
    }

    get downloadText() {
        return this.isSample ? _t("Download these %s", this.records.length) : _t("Download");
    }

    get countText() {
        const [count, total] = [this.records.length, this.props.group.total];
        return this.isSample ? _t("%(total)s records, of which %(count)s are shown", { count, total }) : _t("%s records", count);
    }

    get toggleText() {
        if (!this.unfolded.records) {
            return this.isSample ? _t("Show more") : _t("Show all %s records", this.records.length);
        }
        return this.props.group.layout === "table" ? _t("Show fewer") : _t("Hide the records");
    }

    columnsText(count) {
        return count === 1 ? _t("1 more column") : _t("%s more columns", count);
    }

    showsAbout({ about, changes }) {
        return about && !changes.some((change) => !change.folded && change.new === about);
    }

    exists(record) {
        const goneWhen = { delete: "applied", create: "undone" };
        return Boolean(record.id) && goneWhen[record.operation] !== this.props.state;
    }

    openRecord(record) {
        return this.chat.openRecord(record.model, record.id);
    }
}
