/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { standardFieldProps } from "@web/views/fields/standard_field_props";
import { isWorking, latestCard } from "../chat/runs";
import { Markdown } from "../markdown/markdown";
import { ProposalCard } from "../proposal/proposal_card";
import { Result } from "../result/result";
import { ToolStep } from "../thread/tool_step";

/** A run on its form, drawn as the chat draws it. */
export class RunStepsField extends Component {
    static template = "ai_gate.RunStepsField";
    static components = { Markdown, ProposalCard, Result, ToolStep };
    static props = standardFieldProps;

    setup() {
        this.orm = useService("orm");
        this.action = useService("action");
        this.state = useState({ deciding: false });
        this.isWorking = isWorking;
        this.latestCard = latestCard;
    }

    get run() {
        return this.props.record.data[this.props.name];
    }

    async decide(method, cards) {
        this.state.deciding = true;
        try {
            await this.orm.call("ai.pending.write", method, [cards.map(({ id }) => id)]);
            await this.props.record.load();
        } finally {
            this.state.deciding = false;
        }
    }
}

registry.category("fields").add("ai_gate_run_steps", {
    component: RunStepsField,
    displayName: _t("Steps of a run"),
    supportedTypes: ["json"],
});
