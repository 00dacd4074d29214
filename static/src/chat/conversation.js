/** @odoo-module **/

import { reactive } from "@odoo/owl";
import { browser } from "@web/core/browser/browser";
import { Mutex } from "@web/core/utils/concurrency";
import { explain, isGone } from "./errors";
import { cardsOf, isUnsettled, isWorking, navigationsOf } from "./runs";

/**
 * Milliseconds between two reads of the thread. With the bus they only cover a lost message.
 * `streaming` is longer than a busy server takes between two updates of the streamed text.
 */
const POLL = { withoutBus: 600, withBus: 3000, streaming: 8000, waiting: 10000, unreachable: 3000 };

/** One conversation's runs, kept in step with the server by the bus or by polling. */
export class Conversation {
    /**
     * @param {Object} orm
     * @param {number} id
     * @param {Object} listeners
     * @param {() => void} listeners.onGone
     * @param {(cards: Object[]) => void} listeners.onWritten
     * @param {(action: Object) => void} listeners.onNavigate
     * @param {(code: string | null) => void} listeners.onObstacle what keeps the user from AI now, after each read
     */
    constructor(orm, id, listeners) {
        this.orm = orm;
        this.id = id;
        this.listeners = listeners;
        this.state = reactive({ loaded: false, name: "", agentId: null, runs: [], error: "" });
        this.reads = new Mutex();
        /** The first run that the next read must cover, once a read is queued. */
        this.queuedFrom = null;
        this.busHeard = false;
        this.closed = false;
    }

    close() {
        this.closed = true;
        browser.clearTimeout(this.timer);
    }

    /** Reads the runs that can still change, and those from `runId` on. Never rejects. */
    refresh(runId = Infinity) {
        const queued = this.queuedFrom !== null;
        this.queuedFrom = Math.min(runId, this.queuedFrom ?? Infinity);
        if (!queued) {
            this.nextRead = this.reads.exec(() => this.read());
        }
        return this.nextRead;
    }

    /** A new run has to prove again that the bus works. */
    expectRun() {
        this.busHeard = false;
        return this.refresh();
    }

    onNotification({ run_id: runId, draft }) {
        this.busHeard = true;
        const run = this.state.runs.find(({ id }) => id === runId);
        if (typeof draft !== "string" || !run) {
            this.refresh(runId);
        } else if (isWorking(run)) {
            Object.assign(run, { draft, hint: "" });
            if (draft) {
                // While text keeps coming, there is nothing else to read.
                this.pollIn(POLL.streaming);
            }
        }
    }

    async read() {
        const { runs } = this.state;
        const first = runs.find(isUnsettled) ?? runs.at(-1);
        const from = Math.min(this.queuedFrom, first?.id ?? 0);
        this.queuedFrom = null;
        let thread;
        try {
            thread = await this.orm.call("ai.conversation", "thread", [[this.id]], { from_run_id: from });
        } catch (error) {
            return this.onReadFailed(error);
        }
        if (!this.closed) {
            this.merge(thread, from);
            this.pollIn(this.pollDelay());
        }
    }

    onReadFailed(error) {
        if (this.closed) {
            return;
        } else if (isGone(error)) {
            return this.listeners.onGone();
        }
        this.state.error = explain(error);
        this.pollIn(error.data ? POLL.waiting : POLL.unreachable);
    }

    merge(thread, from) {
        const { runs, loaded } = this.state;
        const known = new Map(runs.flatMap(cardsOf).map((card) => [card.id, card.state]));
        const written = thread.runs
            .flatMap(cardsOf)
            .filter(({ id, state }) => ["applied", "undone"].includes(state) && known.get(id) !== state);
        const visited = new Set(runs.flatMap(navigationsOf).map(({ id }) => id));
        const navigation = thread.runs.flatMap(navigationsOf).findLast(({ id }) => !visited.has(id));
        for (const run of thread.runs) {
            // The bus may have brought more of the same draft while this read was on its way.
            const shown = runs.find(({ id }) => id === run.id);
            if (run.draft && shown?.items.length === run.items.length && shown.draft?.startsWith?.(run.draft)) {
                run.draft = shown.draft;
            }
        }
        Object.assign(this.state, {
            loaded: true,
            error: "",
            name: thread.name,
            agentId: thread.agent_id,
            runs: [...runs.filter(({ id }) => id < from), ...thread.runs],
        });
        this.listeners.onObstacle(thread.obstacle);
        if (loaded && written.length) {
            this.listeners.onWritten(written);
        }
        if (loaded && navigation) {
            this.listeners.onNavigate(navigation.outcome.result.action);
        }
    }

    pollDelay() {
        if (this.state.runs.some(isWorking)) {
            return this.busHeard ? POLL.withBus : POLL.withoutBus;
        }
        return this.state.runs.some(isUnsettled) ? POLL.waiting : null;
    }

    pollIn(delay) {
        browser.clearTimeout(this.timer);
        if (delay) {
            this.timer = browser.setTimeout(() => this.refresh(), delay);
        }
    }
}
