/** @odoo-module **/

import { formatDate, formatDateTime } from "@web/core/l10n/dates";
import { _t } from "@web/core/l10n/translation";
import { formatNumber, isNumber } from "./numbers";
import { isSameSource, sourcesOf } from "./sources";

const { DateTime } = luxon;
/** Shorter names would match ordinary words. */
const SHORTEST_NAME = 3;

function formatMoment(value) {
    if (/^\d{4}-\d\d$/.test(value)) {
        return DateTime.fromISO(value).toFormat("LLL yyyy");
    } else if (value.includes("T")) {
        // The offset is the user's own, so the time is shown as it is written.
        return formatDateTime(DateTime.fromISO(value.slice(0, 19)));
    }
    return /^\d{4}-\d\d-\d\d$/.test(value) ? formatDate(DateTime.fromISO(value)) : value;
}

/** Properties, or what a JSON field holds. A link among them is `[id, name]`. */
function formatNested(value) {
    if (Array.isArray(value)) {
        const isLink = value.length === 2 && Number.isInteger(value[0]) && typeof value[1] === "string";
        return isLink ? value[1] : value.map(formatNested).join(", ");
    } else if (value && typeof value === "object") {
        const filled = Object.entries(value).filter(([, item]) => item !== false);
        return filled.map(([label, item]) => label + ": " + formatNested(item)).join("; ");
    }
    return value === true ? _t("Yes") : String(value);
}

/** Tags, or any list of links. The server names the first few that the user may read. */
function formatLinks(ids, names = {}) {
    const named = ids.map((id) => names[id]).filter(Boolean);
    const others = ids.length - named.length;
    if (!others) {
        return named.join(", ");
    } else if (named.length) {
        return _t("%(names)s and %(count)s more", { names: named.join(", "), count: others });
    }
    return others === 1 ? _t("1 record") : _t("%s records", others);
}

/** @returns {{text: string, link?: {model: string, id: number}, wraps?: boolean}} a row's value, as people read it */
export function cell(column, row) {
    const { type, model, options } = column;
    const value = row[column.key];
    if (type === "boolean") {
        return { text: value ? _t("Yes") : _t("No") };
    } else if (value === false || value === undefined) {
        return { text: "" };
    } else if (typeof value === "number" && isNumber(column)) {
        return { text: formatNumber(column, row) };
    } else if (type === "attachments") {
        return { text: value.map(({ id, name }) => name ?? id).join(", ") };
    } else if (type === "properties" || type === "json") {
        return { text: formatNested(value) };
    } else if (Array.isArray(value) && typeof value[1] === "string") {
        return { text: value[1], link: model && { model, id: value[0] } };
    } else if (Array.isArray(value)) {
        return { text: formatLinks(value, column.names), wraps: true };
    } else if (type === "date" || type === "datetime") {
        return { text: formatMoment(value) };
    }
    return { text: typeof value === "object" ? JSON.stringify(value) : options?.[value] ?? String(value) };
}

/** The same for a spreadsheet, where a number or a date is more than its text. */
export function typedCell(column, row) {
    const value = row[column.key];
    if (column.type === "boolean" || (typeof value === "number" && isNumber(column))) {
        return value;
    }
    const isDate = ["date", "datetime"].includes(column.type) && /^\d{4}-\d\d-\d\d/.test(value);
    return isDate ? { date: value } : cell(column, row).text || null;
}

/** The cells of a row of `search` or `read`. The record's name opens it; without a name, its id does. */
export function recordCells(display, row) {
    return recordColumns(display).map((column) => {
        const shown = cell(column, row);
        const opens = column.key === (display.name_key ?? "id");
        return opens ? { text: shown.text || String(row.id), link: { model: display.model, id: row.id } } : shown;
    });
}

export function recordColumns({ columns, name_key: nameKey }) {
    const first = columns.find(({ key }) => key === nameKey) ?? { key: "id", label: _t("ID"), type: "char" };
    return [first, ...columns.filter(({ key }) => key !== first.key)];
}

/** The records that results name, less any whose name stands for several. */
export function namedRecords(results) {
    const found = new Map();
    const add = (record) => {
        const known = found.get(record.name);
        found.set(record.name, known === undefined || (known && isSameSource(known, record)) ? record : null);
    };
    results.flatMap(sourcesOf).filter(({ name }) => name.length >= SHORTEST_NAME).forEach(add);
    for (const { display, records, groups } of results.filter((result) => result?.display?.columns)) {
        const cells = records
            ? records.flatMap((row) => recordCells(display, row))
            : groups.flatMap((row) => display.columns.map((column) => cell(column, row)));
        for (const { text: name, link } of cells.filter(({ text, link }) => link && text.length >= SHORTEST_NAME && isNaN(text))) {
            add({ name, ...link });
        }
    }
    return [...found.values()].filter(Boolean);
}
