<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Run">
    <t t-set="run" t-value="props.run"/>
    <article class="o_ai_run d-flex flex-column gap-2" t-att-data-state="run.state">
        <span class="visually-hidden">You said:</span>
        <div t-if="run.files?.length" class="o_ai_files d-flex flex-wrap justify-content-end gap-1">
            <FileChip t-foreach="run.files" t-as="file" t-key="file.id" id="file.id" name="file.name"/>
        </div>
        <div class="o_ai_question align-self-end mb-1 px-3 py-2 text-break" dir="auto" t-esc="run.text"/>
        <span class="visually-hidden">The assistant answered:</span>
        <div t-if="run.fallback_note" class="o_ai_fallback small text-muted text-break" role="status">
            <i class="fa fa-fw fa-random me-1" aria-hidden="true"/><t t-esc="run.fallback_note"/>
        </div>
        <t t-foreach="run.items" t-as="item" t-key="item_index">
            <Markdown t-if="item.kind === 'text'" text="item.text" records="records" onOpenRecord="(model, id) => this.chat.openRecord(model, id)"/>
            <Choices t-elif="item.outcome?.result?.choices" step="item" onChoose="(place) => this.chat.choose(run, item, place)"/>
            <t t-elif="item.kind === 'tool'">
                <ToolStep step="item"/>
                <div t-if="madeBy(item)" class="o_ai_made ms-4"><FileChip id="madeBy(item).attachment_id" name="madeBy(item).name"/></div>
                <Result t-if="item.outcome?.result" result="item.outcome.result" unfolded="item === lastResult"/>
                <ProposalCard t-if="item.card" card="latestCard(item.card)" busy="chat.deciding" barred="chat.isBarred" onDecide.bind="decide" onChanged="() => this.chat.conversation?.refresh(run.id)" onOpenAction="(card) => this.chat.openAction(card)"/>
            </t>
        </t>
        <div t-if="undecided.length > 1" class="o_ai_decision d-flex gap-1">
            <button type="button" class="o_ai_confirm_all btn btn-primary" t-att-disabled="chat.deciding or chat.isBarred" t-on-click="() => this.decide('action_confirm', this.undecided)" t-esc="confirmAllText"/>
            <button type="button" class="o_ai_reject_all btn btn-secondary" t-att-disabled="chat.deciding" t-on-click="() => this.decide('action_reject', this.undecided)">Reject all</button>
        </div>
        <Markdown t-if="run.draft" text="run.draft" unfinished="true"/>
        <div t-if="run.hint" class="o_ai_hint alert alert-warning m-0 p-2" role="status" t-esc="run.hint"/>
        <div t-if="isWorking(run)" class="o_ai_working d-flex align-items-center gap-1 py-1 text-muted" aria-hidden="true">
            <i/><i/><i/>
        </div>
        <div t-elif="run.state === 'cancelled'" class="o_ai_stopped text-muted">
            <i class="fa fa-fw fa-stop-circle-o me-1" aria-hidden="true"/>Stopped.
        </div>
        <div t-elif="run.state === 'failed'" class="o_ai_failed alert alert-danger m-0 p-2 text-break" role="alert">
            <div t-esc="run.error"/>
            <button t-if="props.last" type="button" class="btn btn-sm btn-secondary mt-2" t-att-disabled="!chat.canSend" t-on-click="() => chat.retry(run)">Try again</button>
        </div>
        <div t-if="['done', 'cancelled'].includes(run.state) and (answer or props.last)" class="o_ai_run_tools d-flex">
            <button t-if="answer" type="button" class="o_ai_copy o_ai_icon_button btn btn-sm" title="Copy the answer" t-on-click="copy">
                <i class="fa fa-fw" t-att-class="state.copied ? 'fa-check text-success' : 'fa-clone'" aria-hidden="true"/>
                <span class="visually-hidden">Copy the answer</span>
            </button>
            <button t-if="props.last" type="button" class="o_ai_retry o_ai_icon_button btn btn-sm" title="Ask again" t-att-disabled="!chat.canSend" t-on-click="() => chat.retry(run)">
                <i class="fa fa-fw fa-repeat" aria-hidden="true"/><span class="visually-hidden">Ask again</span>
            </button>
            <span class="visually-hidden" role="status"><t t-if="state.copied">Copied</t></span>
        </div>
    </article>
</t>

</templates>
