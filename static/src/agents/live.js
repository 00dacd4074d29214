/** @odoo-module **/

import { Component, onWillDestroy, xml } from "@odoo/owl";
import { browser } from "@web/core/browser/browser";
import { registry } from "@web/core/registry";
import { standardWidgetProps } from "@web/views/widgets/standard_widget_props";
import { isOpen } from "../chat/runs";

/** Between two reads. It grows while nothing changes, as when all waits for a person. */
const MILLISECONDS = { least: 1000, step: 250, most: 5000 };

/** Reads a form's record again for as long as it is open, or its field `while` is true. */
export class Live extends Component {
    static template = xml`<span class="d-none"/>`;
    static props = { ...standardWidgetProps, while: { type: String, optional: true } };

    setup() {
        this.delay = MILLISECONDS.least;
        this.wait();
        onWillDestroy(() => {
            this.gone = true;
            browser.clearTimeout(this.timer);
        });
    }

    wait() {
        this.timer = browser.setTimeout(async () => {
            await this.reload();
            const { outcomes, progress, state } = this.props.record.data;
            const seen = JSON.stringify([state, progress, outcomes]);
            const isStill = seen === this.seen && state !== "running";
            this.delay = isStill ? Math.min(this.delay + MILLISECONDS.step, MILLISECONDS.most) : MILLISECONDS.least;
            this.seen = seen;
            if (!this.gone) {
                this.wait();
            }
        }, this.delay);
    }

    async reload() {
        const { record } = this.props;
        const isLive = this.props.while ? record.data[this.props.while] : isOpen(record.data);
        // Reading again would drop what the user is typing.
        const isTyping = document.activeElement?.matches(".o_form_view :is(input, textarea, select)");
        if (isLive && record.resId && !record.dirty && !isTyping && !document.hidden) {
            // The form stays as it is when the server is away for a moment.
            await record.load().catch(() => {});
        }
    }
}

registry.category("view_widgets").add("ai_gate_live", {
    component: Live,
    extractProps: ({ attrs }) => ({ while: attrs.while }),
});
