/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { cardsOf, isWorking, latestCard } from "../chat/runs";
import { Markdown } from "../markdown/markdown";
import { ProposalCard } from "../proposal/proposal_card";
import { ToolStep } from "./tool_step";

/** One message of the user, and all that the assistant did about it. */
export class Run extends Component {
    static template = "ai_gate.Run";
    static components = { Markdown, ProposalCard, ToolStep };
    static props = { run: Object, last: Boolean };

    setup() {
        this.chat = useState(useService("ai_gate_chat"));
        this.isWorking = isWorking;
        this.latestCard = latestCard;
    }

    get undecided() {
        return cardsOf(this.props.run).filter((card) => card.can_decide);
    }

    get confirmAllText() {
        return _t("Confirm all %s", this.undecided.length);
    }

    decide(method, cards) {
        return this.chat.decide(this.props.run, method, cards);
    }
}
