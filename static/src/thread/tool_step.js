/** @odoo-module **/

import { Component, useEffect, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";

/** Deprecated: a tool's label is on its `Tool`. Addons written for 17.0.1.0.0 register theirs here. */
const toolLabels = registry.category("ai_gate.tool_labels");

const STATUSES = {
    running: { label: _t("Running"), icon: "fa-circle-o-notch fa-spin" },
    ok: { label: _t("Done"), icon: "fa-check text-success" },
    pending: { label: _t("Proposed"), icon: "fa-clock-o" },
    refused: { label: _t("Refused"), icon: "fa-ban text-danger", shown: true },
    error: { label: _t("Error"), icon: "fa-exclamation-triangle text-warning", shown: true },
};

/** Promises of the models' labels, by technical name. */
const modelLabels = new Map();

function modelLabel(orm, model) {
    if (!modelLabels.has(model)) {
        const label = orm.silent.call("ir.model", "display_name_for", [[model]]).then(
            ([found]) => found?.display_name ?? model,
            () => model
        );
        modelLabels.set(model, label);
    }
    return modelLabels.get(model);
}

export class ToolStep extends Component {
    static template = "ai_gate.ToolStep";
    static props = { step: Object };

    setup() {
        // Not useService: its promises never settle once this step is gone, and they are shared.
        const { orm } = this.env.services;
        this.state = useState({ unfolded: false, subject: "" });
        useEffect(
            (model) => {
                if (typeof model === "string") {
                    modelLabel(orm, model).then((label) => (this.state.subject = label));
                }
            },
            () => [this.props.step.arguments?.model]
        );
    }

    get label() {
        const { label, name } = this.props.step;
        return toolLabels.get(name, label);
    }

    get subject() {
        const { name, outcome, subject } = this.props.step;
        return (name === "read_attachment" && outcome?.result?.name) || (subject ?? this.state.subject);
    }

    get status() {
        const { card, status } = this.props.step;
        // The card below tells what became of a proposal.
        return card ? { ...STATUSES.pending, icon: "fa-pencil-square-o" } : STATUSES[status] ?? STATUSES.error;
    }

    get outcome() {
        return this.props.step.outcome || {};
    }

    /** How much a read found, so that an answer can be checked at a glance. */
    get tally() {
        const { records, groups, total } = this.outcome.result ?? {};
        if (groups) {
            return groups.length === 1 ? _t("1 group") : _t("%s groups", groups.length);
        } else if (!records) {
            return "";
        } else if (total > records.length) {
            return _t("%(count)s of %(total)s", { count: records.length, total });
        }
        return records.length === 1 ? _t("1 record") : _t("%s records", records.length);
    }

    format(value) {
        // These are for drawing a result, and the model was not sent them.
        const told = value?.display || value?.action ? { ...value, display: undefined, action: undefined } : value;
        return typeof value === "string" ? value : JSON.stringify(told ?? {}, null, 2);
    }
}
