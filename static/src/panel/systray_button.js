/** @odoo-module **/

import { Component, useEffect, useRef, useState } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { session } from "@web/session";
import { cardsOf } from "../chat/runs";

export class SystrayButton extends Component {
    static template = "ai_gate.SystrayButton";
    static props = {};

    setup() {
        this.chat = useState(useService("ai_gate_chat"));
        const button = useRef("button");
        // Closing the panel would otherwise leave the keyboard nowhere.
        let wasOpen = false;
        useEffect(
            (open) => {
                if (wasOpen && !open) {
                    button.el.focus();
                }
                wasOpen = open;
            },
            () => [this.chat.saved.open]
        );
    }

    get pendingCount() {
        return this.chat.runs.flatMap(cardsOf).filter((card) => card.can_decide).length;
    }
}

registry
    .category("systray")
    .add("ai_gate.chat", { Component: SystrayButton, isDisplayed: () => Boolean(session.ai_gate_user) }, { sequence: 30 });
