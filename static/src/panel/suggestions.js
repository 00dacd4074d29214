/** @odoo-module **/

import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";

const MOST = 3;

/**
 * By model: what to suggest on one of its records, on a list of them, and on any other page.
 * An addon adds its own models here.
 */
const byModel = registry
    .category("ai_gate.suggestions")
    .add("sale.order", {
        record: [_t("What is on this order, and what is left to invoice?")],
        list: [_t("Total these by salesperson")],
        anywhere: [_t("Show this quarter's confirmed sales by month")],
    })
    .add("account.move", {
        record: [_t("What is still to be paid on this, and when is it due?")],
        list: [_t("Total what is unpaid here, by customer")],
        anywhere: [_t("Which customers have overdue invoices?")],
    })
    .add("crm.lead", {
        record: [_t("What should be the next step on this opportunity?")],
        list: [_t("Show the expected revenue of these by stage")],
        anywhere: [_t("What are my open opportunities?")],
    })
    .add("project.task", { list: [_t("Which of these are past their deadline?")], anywhere: [_t("Which of my tasks are due this week?")] })
    .add("res.partner", { list: [_t("Count these by country")], anywhere: [_t("Which contacts were added this month?")] });

/**
 * @param {{record?: Object, list?: Object, selection?: Object}} page
 * @param {Object<string, "read" | "write">} models what the user may do with the everyday models
 * @param {string[]} capabilities
 */
export function suggestionsFor({ record, list, selection }, models, capabilities) {
    if (!capabilities.includes("read")) {
        return [];
    }
    const model = (record ?? list)?.model;
    // Odoo's technical screens are closed to AI.
    const fits = model && !/^(ai|ir|mail|discuss|res\.(users|groups|config))\b/.test(model);
    const own = (fits && byModel.get(model, {})) || {};
    const texts = [];
    if (fits && record) {
        texts.push(_t("Summarize this record and its history"), ...(own.record ?? []));
        if (capabilities.includes("write") && models[model] === "write") {
            texts.push(_t("Schedule a follow-up on this for tomorrow"));
        }
    } else if (fits) {
        texts.push(selection?.ids.length ? _t("Summarize the selected records") : _t("Summarize this list"), ...(own.list ?? []));
    }
    const anywhere = byModel.getEntries().flatMap(([name, { anywhere = [] }]) => (models[name] ? anywhere : []));
    return [...texts, ...(texts.length ? own.anywhere ?? [] : anywhere)].slice(0, MOST).map(String);
}
