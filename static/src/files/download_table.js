/** @odoo-module **/

import { download } from "@web/core/network/download";
import { session } from "@web/session";

/** A code with a leading zero, and a number that could be read in two ways, stay text. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})(\.(\d{1,2}|\d{4,}))?$/;

/** Odoo's own right to export. */
export const canDownload = Boolean(session.ai_gate_export);

/** @param {(string | number | boolean | null | {date: string})[][]} rows the headings first */
export function downloadTable(rows) {
    return download({ url: "/ai_gate/table", data: { data: JSON.stringify(rows) } });
}

/** For a table of which only the text is known. */
export function fromText(text) {
    return PLAIN_NUMBER.test(text) ? Number(text) : text;
}
