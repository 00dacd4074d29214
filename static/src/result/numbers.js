/** @odoo-module **/

import { formatFloat } from "@web/views/fields/formatters";

const NUMBERS = ["integer", "float", "monetary"];
const TOTALS = ["sum", "count", "count_distinct"];
const USUAL_DECIMALS = 2;
const MOST_DECIMALS = 6;

export const isNumber = (column) => NUMBERS.includes(column.type);

/** The number that a row has in a column, with the decimals of its field or currency. */
export function formatNumber(column, row) {
    const value = row[column.key] || 0;
    // A whole number may be a year or a code, and only a total is sure to be an amount.
    const plain = column.type === "integer" && !TOTALS.includes(column.function);
    return formatFloat(value, { digits: [16, decimalsOf(column, row, value)], ...(plain && { thousandsSep: "" }) });
}

function decimalsOf(column, row, value) {
    const needed = String(Number(value.toFixed(MOST_DECIMALS))).split(".")[1]?.length ?? 0;
    if (column.type === "integer") {
        return needed && USUAL_DECIMALS;
    }
    const own = column.decimals_by_unit?.[row[column.unit]?.[0]] ?? column.decimals ?? USUAL_DECIMALS;
    // A record's value is never rounded. A sum or an average is, but not to nothing.
    const rounds = ["sum", "avg"].includes(column.function) && Math.abs(value) >= (column.type === "monetary" ? 10 ** -own : 1);
    return rounds ? own : Math.max(own, needed);
}
