/** @odoo-module **/

import { Component, useRef, useState } from "@odoo/owl";

/** A question of the assistant, with a button for each answer. */
export class Choices extends Component {
    static template = "ai_gate.Choices";
    static props = { step: Object, onChoose: Function };

    setup() {
        this.root = useRef("root");
        this.state = useState({ busy: false });
    }

    async choose(place) {
        // The buttons are about to be disabled, and the keyboard's place lost with them.
        this.root.el.focus({ preventScroll: true });
        this.state.busy = true;
        await this.props.onChoose(place);
        this.state.busy = false;
    }
}
