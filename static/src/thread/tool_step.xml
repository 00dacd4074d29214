<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.ToolStep">
    <div class="o_ai_step" t-att-data-status="props.step.status">
        <button type="button" class="d-flex align-items-center gap-1 w-100 px-1 border-0 rounded text-start text-muted" t-att-aria-expanded="state.unfolded ? 'true' : 'false'" t-on-click="() => state.unfolded = !state.unfolded">
            <i class="fa fa-fw flex-shrink-0" t-att-class="status.icon" aria-hidden="true"/>
            <span class="text-truncate">
                <span class="fw-bold" t-esc="label"/><t t-if="subject"> · <t t-esc="subject"/></t>
            </span>
            <small class="ms-auto text-nowrap">
                <span t-att-class="{'visually-hidden': !status.shown}" t-esc="status.label"/> <t t-esc="tally"/>
            </small>
            <i class="fa fa-fw flex-shrink-0" t-att-class="state.unfolded ? 'fa-angle-down' : 'fa-angle-right'" aria-hidden="true"/>
        </button>
        <div t-if="status.shown and outcome.message and !state.unfolded" class="o_ai_step_reason small text-break" t-esc="outcome.message"/>
        <dl t-if="state.unfolded" class="o_ai_step_details mt-1 mb-0 ms-2 ps-3 border-start small">
            <t t-if="outcome.message">
                <dt t-if="outcome.status === 'refused'">Why it was refused</dt>
                <dt t-else="">Message</dt>
                <dd class="text-break" t-esc="outcome.message"/>
            </t>
            <dt>Arguments <code class="fw-normal text-muted" t-esc="props.step.name"/></dt>
            <dd><pre tabindex="0" dir="ltr" t-esc="format(props.step.arguments)"/></dd>
            <t t-if="outcome.result">
                <dt>Result</dt>
                <dd><pre tabindex="0" dir="ltr" t-esc="format(outcome.result)"/></dd>
            </t>
        </dl>
    </div>
</t>

</templates>
