/** @odoo-module **/

import { Component } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { standardFieldProps } from "@web/views/fields/standard_field_props";

const STATES = {
    done: { label: _t("done"), color: "bg-success" },
    partly: { label: _t("partly applied"), color: "bg-success bg-opacity-50" },
    rejected: { label: _t("rejected"), color: "bg-700" },
    undone: { label: _t("undone"), color: "bg-600" },
    stale: { label: _t("out of date"), color: "bg-primary" },
    expired: { label: _t("expired"), color: "bg-primary bg-opacity-50" },
    unapplied: { label: _t("not applied"), color: "bg-danger bg-opacity-50" },
    failed: { label: _t("failed"), color: "bg-danger" },
    cancelled: { label: _t("stopped"), color: "bg-500" },
    waiting: { label: _t("waiting for confirmation"), color: "bg-warning" },
    running: { label: _t("running"), color: "bg-info" },
    queued: { label: _t("queued"), color: "bg-300" },
};

/** A task's work items, counted by outcome. */
export class ProgressField extends Component {
    static template = "ai_gate.ProgressField";
    static props = { ...standardFieldProps, legend: { type: Boolean, optional: true } };

    get parts() {
        const counts = this.props.record.data[this.props.name] || {};
        return Object.entries(STATES)
            .filter(([state]) => counts[state])
            .map(([state, { color, label }]) => ({ state, color, count: counts[state], text: `${counts[state]} ${label}` }));
    }

    get summary() {
        return this.parts.map(({ text }) => text).join(", ");
    }
}

registry.category("fields").add("ai_gate_progress", {
    component: ProgressField,
    displayName: _t("Progress of work items"),
    supportedTypes: ["json"],
    extractProps: ({ options }) => ({ legend: options.legend }),
});
