/** @odoo-module **/

import { EventBus, markRaw, reactive } from "@odoo/owl";
import { registry } from "@web/core/registry";

/** The page beside the panel: which record or list is open, and telling its view that data has changed. */
export class Page {
    /** @type {{model: string, resId: number, name: string} | null} */
    record = null;
    /** @type {{model: string, name: string, domain: Array} | null} any view of several records */
    list = null;
    /** @type {{ids: number[], all: boolean} | null} */
    selection = null;
    /** The user has taken the open page out of the conversation. */
    withheld = false;
    bus = markRaw(new EventBus());

    get subject() {
        return this.record ?? this.list;
    }

    /** What goes with a message as its `page`. */
    get shared() {
        const { record, list, selection } = this;
        if (this.withheld || !this.subject) {
            return null;
        }
        return record
            ? { model: record.model, res_id: record.resId }
            : { model: list.model, domain: list.domain, ids: selection?.ids, all_selected: selection?.all };
    }

    /** @param {"record" | "list"} part */
    set(part, value) {
        if (value?.model !== this[part]?.model || value?.resId !== this[part]?.resId) {
            this.withheld = false;
        }
        this[part] = value;
    }

    /** @param {Object[]} cards the proposals that were just applied or undone */
    showChanges(cards) {
        this.bus.trigger("written", cards.flatMap((card) => card.preview?.records ?? []));
    }
}

registry.category("services").add("ai_gate_page", { start: () => reactive(new Page()) });
