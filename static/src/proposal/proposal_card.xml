<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.ProposalCard">
    <t t-set="card" t-value="props.card"/>
    <section class="o_ai_card rounded-3" t-att-data-state="card.state" t-att-aria-label="card.title" tabindex="-1" t-ref="root">
        <header class="d-flex align-items-baseline gap-2 px-3 py-2 border-bottom">
            <h3 class="flex-grow-1 m-0 fs-6 fw-bold text-break" t-esc="card.title"/>
            <span class="badge rounded-pill flex-shrink-0" t-att-class="status.color ? `text-bg-${status.color}` : 'bg-300 text-900'" role="status" t-esc="status.label"/>
        </header>
        <div class="px-3 py-2">
            <p t-if="card.message" class="o_ai_card_message mb-2 text-break" t-att-class="['stale', 'failed'].includes(card.state) ? `alert alert-${status.color} px-2 py-1` : 'text-muted'" t-esc="card.message"/>
            <Preview card="card"/>
        </div>
        <footer t-if="card.can_reject or card.can_undo or card.can_refresh or card.action or card.reloads" class="d-flex flex-wrap align-items-center gap-1 px-3 py-2 border-top" t-att-class="{o_ai_decision: card.can_decide}">
            <t t-if="card.can_reject">
                <button t-if="card.can_decide" type="button" class="o_ai_confirm btn btn-primary" t-att-disabled="props.busy or props.barred" t-on-click="(ev) => this.decide('action_confirm', ev)">Confirm</button>
                <button type="button" class="o_ai_reject btn btn-secondary" t-att-disabled="props.busy" t-on-click="(ev) => this.decide('action_reject', ev)">Reject</button>
                <button t-if="card.can_decide" type="button" class="o_ai_amend_open btn btn-secondary" t-att-disabled="props.busy or props.barred" t-on-click="correct">
                    <t t-if="card.amendable">Correct…</t>
                    <t t-else="">Reject with Reason…</t>
                </button>
                <small class="ms-auto text-muted" t-esc="expiry"/>
            </t>
            <button t-if="card.action" type="button" class="o_ai_continue btn btn-secondary" t-on-click="() => props.onOpenAction(card)">Continue in Odoo</button>
            <small t-if="card.reloads" class="text-muted">Pages that were open before show this once they are reloaded.</small>
            <button t-if="card.can_refresh" type="button" class="o_ai_refresh btn btn-secondary" t-att-disabled="props.busy or props.barred" t-on-click="(ev) => this.decide('action_refresh', ev)">
                <i class="fa fa-refresh me-1" aria-hidden="true"/>Preview again
            </button>
            <button t-if="card.can_undo" type="button" class="o_ai_undo btn btn-secondary" t-att-disabled="props.busy" t-on-click="(ev) => this.decide('action_undo', ev)">
                <i class="fa fa-undo me-1" aria-hidden="true"/>Undo
            </button>
        </footer>
    </section>
</t>

</templates>
