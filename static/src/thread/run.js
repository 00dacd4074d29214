/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { browser } from "@web/core/browser/browser";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { cardsOf, isWorking, latestCard } from "../chat/runs";
import { FileChip } from "../files/file_chip";
import { Markdown } from "../markdown/markdown";
import { ProposalCard } from "../proposal/proposal_card";
import { namedRecords } from "../result/cells";
import { Result } from "../result/result";
import { Choices } from "./choices";
import { copyText } from "./clipboard";
import { ToolStep } from "./tool_step";

const COPIED_MILLISECONDS = 2000;

/** One message of the user, and all that the assistant did about it. */
export class Run extends Component {
    static template = "ai_gate.Run";
    static components = { Choices, FileChip, Markdown, ProposalCard, Result, ToolStep };
    static props = { run: Object, last: Boolean };

    setup() {
        this.chat = useState(useService("ai_gate_chat"));
        this.state = useState({ copied: false });
        this.isWorking = isWorking;
        this.latestCard = latestCard;
    }

    get answer() {
        const last = this.props.run.items.at(-1);
        return last?.kind === "text" ? last.text : "";
    }

    get records() {
        return namedRecords(this.props.run.items.map((item) => item.outcome?.result));
    }

    /** The step whose result an answer rests on. Those before it were on the way there, and stay folded. */
    get lastResult() {
        return this.props.run.items.findLast((item) => item.outcome?.result?.display?.columns || item.card);
    }

    /** The file that a step has made for the user, if it has. */
    madeBy({ outcome }) {
        return outcome?.result?.url && outcome.result.attachment_id ? outcome.result : null;
    }

    async copy() {
        await copyText(this.answer);
        this.state.copied = true;
        browser.setTimeout(() => (this.state.copied = false), COPIED_MILLISECONDS);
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
