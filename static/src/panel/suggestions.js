/** @odoo-module **/

import { registry } from "@web/core/registry";

const MOST = 4;

/** Deprecated: an addon ships `ai.starter.prompt` records. By model, this has texts for `record`, `list` and `anywhere`. */
const registered = registry.category("ai_gate.suggestions");

function registeredPrompts(models) {
    return registered.getEntries().flatMap(([model, byPage]) =>
        Object.entries(byPage)
            .filter(([page]) => page !== "anywhere" || models[model])
            .flatMap(([page, texts]) => texts.map((text) => ({ text: String(text), page, model })))
    );
}

/**
 * @param {{record?: Object, list?: Object, selection?: Object}} page
 * @param {Object} setup its `prompts` are the user's, and its `models` say what they may do with the everyday ones
 * @param {string[]} capabilities
 */
export function suggestionsFor({ record, list, selection }, { prompts, models }, capabilities) {
    const open = (record ?? list)?.model;
    // Odoo's technical screens are closed to AI.
    const model = /^(ai|ir|mail|discuss|res\.(users|groups|config))\b/.test(open) ? undefined : open;
    const mayWrite = (name) => capabilities.includes("write") && (!name || models[name] === "write");
    const usable = [...prompts, ...registeredPrompts(models)].filter((prompt) => {
        const about = prompt.model || (prompt.page !== "anywhere" && model);
        return (!about || capabilities.includes("read")) && (!prompt.needs_write || mayWrite(!prompt.model && about));
    });
    const page = record ? "record" : selection?.ids.length ? "selection" : "list";
    const fitting = usable.filter((prompt) => model && (!prompt.model || prompt.model === model));
    const here = fitting.filter((prompt) => prompt.page === page || (page === "selection" && prompt.page === "list" && prompt.model));
    const anywhere = (here.length ? fitting : usable).filter((prompt) => prompt.page === "anywhere");
    return [...new Set([...here, ...anywhere].map(({ text }) => text))].slice(0, MOST);
}
