/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { AutoComplete } from "@web/core/autocomplete/autocomplete";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { useChildRef, useService } from "@web/core/utils/hooks";
import { useInputField } from "@web/views/fields/input_field_hook";
import { standardFieldProps } from "@web/views/fields/standard_field_props";
import { AUTOCOMPLETE_PROPS } from "../compat";

/** The fields that say whom to ask. They are sent as they stand in the form, so that it need not be saved first. */
const CONNECTION = ["preset", "kind", "base_url", "key_name", "api_key"];

/** A model's name: typed, or picked from the provider's own list. */
export class ModelField extends Component {
    static template = "ai_gate.ModelField";
    static components = { AutoComplete };
    static props = { ...standardFieldProps, placeholder: { type: String, optional: true } };

    setup() {
        this.orm = useService("orm");
        this.state = useState({ problem: "", problemOf: "" });
        this.input = useChildRef();
        useInputField({ ref: this.input, getValue: () => this.value, parse: (text) => text.trim() });
        this.autoCompleteProps = {
            ...AUTOCOMPLETE_PROPS,
            input: this.input,
            sources: [{ placeholder: _t("Asking the provider…"), options: (typed) => this.options(typed) }],
            // A list that could not be had is asked for again on the next visit to the field, not on each key.
            onFocus: () => this.problem && (this.asked = null),
        };
    }

    get value() {
        return this.props.record.data[this.props.name] || "";
    }

    /** The arguments of `list_models`, as text that can be compared. */
    get question() {
        const { data, resId } = this.props.record;
        const values = Object.fromEntries(CONNECTION.map((name) => [name, data[name] || false]));
        return JSON.stringify([resId ? [resId] : [], values]);
    }

    get problem() {
        return this.state.problemOf === this.question ? this.state.problem : "";
    }

    async options(typed) {
        // The field that was just left may still be in its onchange.
        await this.props.record.model.mutex.getUnlockedDef();
        if (this.asked?.question !== this.question) {
            this.asked = { question: this.question, names: this.ask(this.question) };
        }
        const names = await this.asked.names;
        const words = typed.toLowerCase().split(/\s+/);
        const found = names.filter((name) => words.every((word) => name.toLowerCase().includes(word)));
        // Enter takes the first option, which must not turn a whole name into a longer one.
        found.sort((first, second) => (second === typed) - (first === typed));
        const options = found.map((name) => this.option(name, name));
        const isOther = typed && found.length && !found.includes(typed);
        return isOther ? [...options, this.option(_t("Use “%s”", typed), typed)] : options;
    }

    async ask(question) {
        const { names, problem } = await this.orm.silent
            .call("ai.provider", "list_models", JSON.parse(question))
            .catch(() => ({ names: [], problem: _t("Odoo could not ask the provider.") }));
        if (question === this.question) {
            Object.assign(this.state, { problem, problemOf: question });
        }
        return names;
    }

    option(label, name) {
        return {
            label,
            onSelect: () => {
                // As if it were typed, so that it replaces what was typed in search of it.
                this.input.el.value = name;
                return this.props.record.update({ [this.props.name]: name });
            },
        };
    }
}

registry.category("fields").add("ai_gate_model", {
    component: ModelField,
    displayName: _t("Model of an AI provider"),
    supportedTypes: ["char"],
    extractProps: ({ attrs }) => ({ placeholder: attrs.placeholder }),
});
