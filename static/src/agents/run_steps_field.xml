<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.RunStepsField">
    <div t-if="run" class="o_ai_run d-flex flex-column gap-2 col-xl-8" t-att-data-state="run.state">
        <div class="o_ai_question align-self-end mb-1 px-3 py-2 text-break" dir="auto" t-esc="run.text"/>
        <div t-if="run.fallback_note" class="o_ai_fallback small text-muted text-break" role="status">
            <i class="fa fa-fw fa-random me-1" aria-hidden="true"/><t t-esc="run.fallback_note"/>
        </div>
        <t t-foreach="run.items" t-as="item" t-key="item_index">
            <Markdown t-if="item.kind === 'text'" text="item.text"/>
            <t t-else="">
                <ToolStep step="item"/>
                <Result t-if="item.outcome?.result" result="item.outcome.result" unfolded="false"/>
                <ProposalCard t-if="item.card" card="latestCard(item.card)" busy="state.deciding" onDecide.bind="decide" onChanged="() => this.props.record.load()" onOpenAction="(card) => this.action.doAction(card.action)"/>
            </t>
        </t>
        <Markdown t-if="run.draft" text="run.draft" unfinished="true"/>
        <div t-if="run.hint" class="alert alert-warning m-0 p-2" role="status" t-esc="run.hint"/>
        <div t-if="isWorking(run)" class="o_ai_working d-flex align-items-center gap-1 py-1" aria-hidden="true">
            <i/><i/><i/>
        </div>
        <div t-if="run.error" class="alert alert-danger m-0 p-2 text-break" role="alert" t-esc="run.error"/>
    </div>
</t>

</templates>
