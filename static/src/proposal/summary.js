/** @odoo-module **/

/** A group with more records than this starts as a summary. */
const UNFOLDED_RECORDS = 3;

/**
 * Groups a preview's records by model and operation, in order of first appearance. A batch stays
 * together even where Odoo creates some of its rows and updates others.
 *
 * @returns {{key: string, operation: string, label: string, records: Object[], layout: string}[]}
 */
export function groupRecords(records) {
    const groups = new Map();
    for (const record of records) {
        const { model, model_label: label, operation } = record;
        const key = record.batch ? "batch" : `${model},${operation}`;
        if (!groups.has(key)) {
            groups.set(key, { key, operation, label, records: [] });
        }
        groups.get(key).records.push(record);
    }
    return [...groups.values()].map((group) => ({ ...group, layout: layoutOf(group) }));
}

/** Records with values of their own make a table. Many that get the same values make a summary. */
function layoutOf({ key, operation, records }) {
    const areLines = records.every((record) => record.line) && operation !== "delete";
    const isLarge = records.length > UNFOLDED_RECORDS;
    if (records.length > 1 && (key === "batch" || areLines || (isLarge && operation === "create"))) {
        return "table";
    }
    return isLarge ? "summary" : "list";
}

/**
 * One change for each field that any of the records changes. `old` and `new` are null where the
 * records differ, so that one record's value never stands for the others.
 */
export function summarizeChanges(records) {
    const fields = new Map();
    for (const change of records.flatMap((record) => record.changes)) {
        const summary = fields.get(change.field) ?? { ...change, count: 0 };
        fields.set(change.field, {
            ...summary,
            count: summary.count + 1,
            old: summary.old === change.old ? change.old : null,
            new: summary.new === change.new ? change.new : null,
            computed: summary.computed && change.computed,
            filled: summary.filled && change.filled,
            folded: summary.folded && change.folded,
            wanted: summary.wanted === change.wanted ? change.wanted : undefined,
        });
    }
    return [...fields.values()];
}

/** A table's columns: what was asked for comes first, and what only repeats the names is left out. */
export function columnsOf(records) {
    const telling = new Set();
    const asked = new Set();
    for (const record of records) {
        for (const change of record.changes) {
            if (record.operation !== "create" || change.new !== record.name || "wanted" in change) {
                telling.add(change.field);
            }
            if (change.asked) {
                asked.add(change.field);
            }
        }
    }
    const rank = (column) => (asked.has(column.field) ? 0 : column.folded ? 2 : 1);
    const columns = summarizeChanges(records).filter((column) => telling.has(column.field));
    return columns.sort((one, other) => rank(one) - rank(other));
}
