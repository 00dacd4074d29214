/** @odoo-module **/

/** The assistant is at work on the run. */
export const isWorking = (run) => ["queued", "running"].includes(run.state);

/** The run is at work, or waits for a decision. */
export const isOpen = (run) => isWorking(run) || run.state === "waiting";

/** The card that stands for a proposal: a stale one gives way to its fresh preview. */
export function latestCard(card) {
    return card.next ? latestCard(card.next) : card;
}

export function cardsOf(run) {
    return run.items.filter((item) => item.card).map((item) => latestCard(item.card));
}

/** The run can still change. A proposal that was previewed again waits although its run has ended. */
export const isUnsettled = (run) => isOpen(run) || cardsOf(run).some(({ state }) => state === "pending");

/** The steps that ask to open something on the page. */
export const navigationsOf = (run) => run.items.filter((item) => item.outcome?.result?.action);

/** The run waits for the user to pick one of some choices. */
export const isAsking = (run) => run.items.some((item) => item.status === "pending" && item.outcome.result?.choices);
