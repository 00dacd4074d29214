/** @odoo-module **/

import { Component, onMounted, onWillDestroy, onWillStart, status, useEffect, useState } from "@odoo/owl";
import { Dialog } from "@web/core/dialog/dialog";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { Conversation } from "../chat/conversation";
import { explain } from "../chat/errors";
import { isWorking } from "../chat/runs";
import { copyText } from "../thread/clipboard";

const JOBS = [
    { name: "reply", label: _t("Draft a Reply"), onChatter: true },
    { name: "summary", label: _t("Summarize"), onChatter: true },
    { name: "improve", label: _t("Improve") },
    { name: "shorten", label: _t("Shorten") },
    { name: "translate", label: _t("Translate") },
];
const nothing = () => {};

/** Asks for a text, and shows it. Only the user puts it anywhere, and nothing is saved or sent. */
export class WritingDialog extends Component {
    static template = "ai_gate.WritingDialog";
    static components = { Dialog };
    static props = {
        text: String,
        about: Object,
        hasChatter: Boolean,
        hasFormatting: { type: Boolean, optional: true },
        job: { type: String, optional: true },
        onUse: { type: Function, optional: true },
        close: Function,
    };

    setup() {
        this.orm = this.env.services.orm.silent;
        const orm = useService("orm");
        this.state = useState({ job: "", lang: "", wish: "", starting: false, thread: null, result: "", note: "", error: "" });
        onWillStart(async () => {
            this.languages = await orm.call("res.lang", "get_installed", []);
            this.state.lang = this.languages[0][0];
        });
        onMounted(() => this.props.job && this.start(this.props.job));
        onWillDestroy(() => this.drop());
        useEffect(
            (isDone) => void (isDone && (this.state.result = this.run.items.at(-1).text)),
            () => [this.run?.state === "done", this.run?.id]
        );
    }

    get title() {
        return this.props.job ? _t("Summary") : _t("Write with AI");
    }

    get jobs() {
        return this.props.job ? [] : JOBS.filter(({ onChatter }) => !onChatter || this.props.hasChatter);
    }

    get run() {
        return this.state.thread?.runs[0];
    }

    get working() {
        return this.state.starting || Boolean(this.run && isWorking(this.run));
    }

    get error() {
        return this.state.error || this.run?.error || this.state.thread?.error;
    }

    async start(job) {
        this.drop();
        Object.assign(this.state, { job, starting: true, thread: null, result: "", note: "", error: "" });
        const { text, about } = this.props;
        const options = { text: job === "summary" ? "" : text, about, lang: job === "translate" ? this.state.lang : "", wish: this.state.wish };
        try {
            const { id, note } = await this.orm.call("ai.conversation", "write_for_me", [job], options);
            const listeners = { onGone: nothing, onWritten: nothing, onNavigate: nothing, onObstacle: nothing };
            this.conversation = new Conversation(this.orm, id, listeners);
            if (status(this) === "destroyed") {
                return this.drop();
            }
            Object.assign(this.state, { thread: this.conversation.state, note });
            await this.conversation.refresh();
        } catch (error) {
            this.state.error = explain(error);
        }
        this.state.starting = false;
    }

    /** Stops the run, and deletes what it was given. */
    drop() {
        if (this.conversation) {
            this.conversation.close();
            this.orm.call("ai.conversation", "remove", [[this.conversation.id]]).catch(nothing);
            this.conversation = null;
        }
    }

    async use(isBelow) {
        await this.props.onUse(this.state.result, isBelow);
        this.props.close();
    }

    async copy() {
        await copyText(this.state.result);
        this.props.close();
    }
}
