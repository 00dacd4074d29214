/** @odoo-module **/

import { Component } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { standardFieldProps } from "@web/views/fields/standard_field_props";
import { Preview } from "./preview";

export class PreviewField extends Component {
    static template = "ai_gate.PreviewField";
    static components = { Preview };
    static props = standardFieldProps;

    get card() {
        return this.props.record.data[this.props.name];
    }
}

registry.category("fields").add("ai_gate_preview", {
    component: PreviewField,
    displayName: _t("Proposal preview"),
    supportedTypes: ["json"],
});
