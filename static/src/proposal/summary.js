/** @odoo-module **/

/** A group with more records than this starts as a summary. */
const UNFOLDED_RECORDS = 3;

/**
 * Groups a preview's records by model and operation, in order of first appearance.
 *
 * @returns {{key: string, operation: string, label: string, records: Object[], large: boolean}[]}
 */
export function groupRecords(records) {
    const groups = new Map();
    for (const record of records) {
        const { model, model_label: label, operation } = record;
        const key = `${model},${operation}`;
        if (!groups.has(key)) {
            groups.set(key, { key, operation, label, records: [] });
        }
        groups.get(key).records.push(record);
    }
    return [...groups.values()].map((group) => ({
        ...group,
        large: group.records.length > UNFOLDED_RECORDS,
    }));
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
        });
    }
    return [...fields.values()];
}
