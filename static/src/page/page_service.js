/** @odoo-module **/

import { EventBus, markRaw, reactive } from "@odoo/owl";
import { registry } from "@web/core/registry";

/** The page beside the panel: which record is open, and telling its view that data has changed. */
export class Page {
    /** @type {{model: string, resId: number, name: string} | null} */
    record = null;
    /** The user has taken the open record out of the conversation. */
    withheld = false;
    bus = markRaw(new EventBus());

    /** What goes with a message as its `page`. */
    get shared() {
        return this.record && !this.withheld ? { model: this.record.model, res_id: this.record.resId } : null;
    }

    setRecord(record) {
        if (record?.model !== this.record?.model || record?.resId !== this.record?.resId) {
            this.withheld = false;
        }
        this.record = record;
    }

    /** @param {Object[]} cards the proposals that were just applied or undone */
    showChanges(cards) {
        this.bus.trigger("written", cards.flatMap((card) => card.preview?.records ?? []));
    }
}

registry.category("services").add("ai_gate_page", { start: () => reactive(new Page()) });
