/** @odoo-module **/

import { Component } from "@odoo/owl";
import { useService } from "@web/core/utils/hooks";

/** Where a search's passages stand, each place once. The links come from the tool, never from the model. */
export function sourcesOf(result) {
    const sources = (result?.passages ?? []).map(({ title, model, id, url, text, on }) => ({ name: title, model, id, url, text, on }));
    return sources.filter((source, place) => sources.findIndex((other) => isSameSource(source, other)) === place);
}

export const isSameSource = (first, second) => ["model", "id", "url"].every((key) => first[key] === second[key]);

export class Sources extends Component {
    static template = "ai_gate.Sources";
    static props = { result: Object };

    setup() {
        this.chat = useService("ai_gate_chat");
    }

    get sources() {
        return sourcesOf(this.props.result);
    }

    icon({ url }) {
        return !url ? "fa-file-text-o" : url.startsWith("/") ? "fa-paperclip" : "fa-globe";
    }
}
