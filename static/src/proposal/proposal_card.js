/** @odoo-module **/

import { Component, useRef } from "@odoo/owl";
import { deserializeDateTime } from "@web/core/l10n/dates";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { AmendDialog } from "./amend_dialog";
import { Preview } from "./preview";

const STATES = {
    pending: { label: _t("To confirm"), color: "info" },
    approved: { label: _t("Under way"), color: "info" },
    applied: { label: _t("Applied"), color: "success" },
    rejected: { label: _t("Rejected") },
    expired: { label: _t("Expired") },
    stale: { label: _t("Out of date"), color: "warning" },
    failed: { label: _t("Failed"), color: "danger" },
    rehearsed: { label: _t("Rehearsed") },
    undone: { label: _t("Undone") },
};

export class ProposalCard extends Component {
    static template = "ai_gate.ProposalCard";
    static components = { Preview };
    static props = {
        card: Object,
        busy: Boolean,
        // The user may not use AI for now. Confirming would fail the proposal for good.
        barred: { type: Boolean, optional: true },
        onDecide: Function,
        onOpenAction: Function,
        /** The dialog has changed the proposal. */
        onChanged: Function,
    };

    setup() {
        this.root = useRef("root");
        this.dialog = useService("dialog");
    }

    correct() {
        this.dialog.add(AmendDialog, { card: this.props.card, onDone: this.props.onChanged });
    }

    get status() {
        return STATES[this.props.card.state];
    }

    get expiry() {
        const { expires_at: expiresAt } = this.props.card;
        return expiresAt ? _t("Expires %s", deserializeDateTime(expiresAt).toRelative()) : "";
    }

    decide(method, ev) {
        // Undo appears where Confirm was: the second half of a double click must not reach it.
        if (ev.detail > 1) {
            return;
        }
        // The button is about to go, and the keyboard's place with it.
        this.root.el.focus({ preventScroll: true });
        return this.props.onDecide(method, [this.props.card]);
    }
}
