/** @odoo-module **/

import { Component, onWillDestroy, xml } from "@odoo/owl";
import { browser } from "@web/core/browser/browser";
import { registry } from "@web/core/registry";
import { standardWidgetProps } from "@web/views/widgets/standard_widget_props";
import { isOpen } from "../chat/runs";

const MILLISECONDS = { working: 1000, waiting: 5000 };

/** Reads a form's record again for as long as it is open, or its field `while` is true. */
export class Live extends Component {
    static template = xml`<span class="d-none"/>`;
    static props = { ...standardWidgetProps, while: { type: String, optional: true } };

    setup() {
        this.wait();
        onWillDestroy(() => {
            this.gone = true;
            browser.clearTimeout(this.timer);
        });
    }

    wait() {
        const delay = this.props.record.data.state === "waiting" ? MILLISECONDS.waiting : MILLISECONDS.working;
        this.timer = browser.setTimeout(async () => {
            await this.reload();
            if (!this.gone) {
                this.wait();
            }
        }, delay);
    }

    async reload() {
        const { record } = this.props;
        const isLive = this.props.while ? record.data[this.props.while] : isOpen(record.data);
        // Reading again would drop what the user is typing.
        const isTyping = document.activeElement?.matches("input, textarea, select");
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
