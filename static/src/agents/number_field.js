/** @odoo-module **/

import { Component, onWillStart } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { standardFieldProps } from "@web/views/fields/standard_field_props";

/** Picks one of the numbers of the model in `model_name`. A supervisor may not read Odoo's table of fields. */
export class NumberField extends Component {
    static template = "ai_gate.NumberField";
    static props = { ...standardFieldProps, placeholder: { type: String, optional: true } };

    setup() {
        const fieldService = useService("field");
        onWillStart(async () => {
            const fields = await fieldService.loadFields(this.props.record.data.model_name);
            this.numbers = Object.entries(fields)
                .filter(([name, { type }]) => name !== "id" && ["integer", "float", "monetary"].includes(type))
                .map(([name, { string }]) => ({ name, string }))
                .sort((first, second) => first.string.localeCompare(second.string));
        });
    }

    get value() {
        return this.props.record.data[this.props.name] || "";
    }

    onChange({ target }) {
        return this.props.record.update({ [this.props.name]: target.value || false });
    }
}

registry.category("fields").add("ai_gate_number_field", {
    component: NumberField,
    supportedTypes: ["char"],
    displayName: _t("A number field of a model"),
    extractProps: ({ attrs }) => ({ placeholder: attrs.placeholder }),
});
