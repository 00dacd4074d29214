/** @odoo-module **/

import { Component, onMounted, onWillUnmount, useEffect, useRef, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { isAsking } from "../chat/runs";
import { Run } from "./run";

/** A reader within this many pixels of the end is following the answer. */
const NEAR_END = 40;

export class Thread extends Component {
    static template = "ai_gate.Thread";
    static components = { Run };
    static props = {};

    setup() {
        this.chat = useState(useService("ai_gate_chat"));
        this.scroller = useRef("scroller");
        this.following = true;
        this.scrollTop = 0;
        const content = useRef("content");
        const observer = new ResizeObserver(() => this.follow());
        onMounted(() => [content, this.scroller].forEach((ref) => observer.observe(ref.el)));
        onWillUnmount(() => observer.disconnect());
        useEffect(
            () => {
                this.following = true;
                this.follow();
            },
            () => [this.chat.runs.length]
        );
    }

    /** What a screen reader is told: the outcome, and not each word as it streams. */
    get announcement() {
        const run = this.chat.runs.at(-1);
        if (this.chat.working) {
            return _t("The assistant is working.");
        } else if (run?.state === "waiting") {
            return isAsking(run) ? _t("The assistant asks you to choose.") : _t("A proposal waits for your decision.");
        }
        return run?.state === "done" ? run.items.at(-1)?.text ?? "" : "";
    }

    follow() {
        const { el } = this.scroller;
        if (this.following && el) {
            el.scrollTop = el.scrollHeight;
            this.scrollTop = el.scrollTop;
        }
    }

    onScroll({ target }) {
        if (target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_END) {
            this.following = true;
        } else if (target.scrollTop < this.scrollTop) {
            this.following = false;
        }
        this.scrollTop = target.scrollTop;
    }

    /** What the reader unfolds stays where it is; after a decision, what follows comes into view. */
    onClick({ target }) {
        if (target.closest("[aria-expanded]")) {
            this.following = false;
        } else if (target.closest(".o_ai_decision")) {
            this.following = true;
        }
    }
}
