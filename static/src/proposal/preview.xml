<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Preview">
    <div class="o_ai_preview d-flex flex-column gap-3">
        <div t-if="preview.previewed === false" class="o_ai_untried alert alert-warning m-0 px-2 py-1" role="note">
            <strong>Not previewed.</strong> This could not be tried safely, so it may do more than is shown here.
        </div>
        <div t-foreach="preview.cautions" t-as="caution" t-key="caution_index" class="o_ai_caution alert alert-warning m-0 px-2 py-1" role="note" t-esc="caution"/>
        <dl t-if="preview.details?.length and preview.records.length" class="o_ai_summary_lines o_ai_changes m-0">
            <t t-foreach="preview.details" t-as="detail" t-key="detail_index">
                <dt class="fw-normal text-muted" t-esc="detail[0]"/>
                <dd class="m-0" t-att-class="{'o_ai_wide px-2 py-1 border rounded': detail[1].length > 120}"><span class="o_ai_value text-900" dir="auto" t-esc="detail[1]"/></dd>
            </t>
        </dl>
        <dl t-elif="preview.details" class="o_ai_details m-0">
            <t t-foreach="preview.details" t-as="detail" t-key="detail_index">
                <dt class="fw-normal text-muted" t-esc="detail[0]"/>
                <dd><pre dir="ltr" t-esc="detail[1]"/></dd>
            </t>
            <t t-if="preview.diff">
                <dt class="fw-normal text-muted">Changes</dt>
                <dd><pre class="o_ai_long" dir="ltr" tabindex="0"><div t-foreach="diff" t-as="line" t-key="line_index" t-att-class="line.style" t-esc="line.text"/></pre></dd>
            </t>
            <t t-if="props.card.output">
                <dt class="fw-normal text-muted">Result</dt>
                <dd><pre class="o_ai_long" dir="ltr" tabindex="0" t-esc="props.card.output"/></dd>
            </t>
        </dl>
        <div t-if="props.card.progress" class="o_ai_installing" role="status">
            <div class="progress mb-1"><div class="progress-bar progress-bar-striped progress-bar-animated" t-attf-style="width: {{percent}}%"/></div>
            <span class="text-muted" t-esc="progressText"/>
        </div>
        <t t-set="sections" t-value="getSections()"/>
        <RecordGroup t-foreach="sections.leading" t-as="group" t-key="group.key" group="group" state="props.card.state"/>
        <div t-if="sections.effects.length or sections.folded.length or preview.hidden" class="o_ai_effects d-flex flex-column gap-2 pt-2 border-top">
            <div class="small fw-bold text-uppercase text-muted">Side effects</div>
            <RecordGroup t-foreach="sections.effects" t-as="group" t-key="group.key" group="group" state="props.card.state"/>
            <div t-if="sections.folded.length">
                <button type="button" class="o_ai_unfold_effects btn btn-link p-0 fw-normal" t-att-aria-expanded="state.unfolded ? 'true' : 'false'" t-on-click="() => state.unfolded = !state.unfolded">
                    <i class="fa fa-fw me-1" t-att-class="state.unfolded ? 'fa-caret-down' : 'fa-caret-right'" aria-hidden="true"/><t t-esc="foldedText(sections.folded)"/>
                </button>
                <div t-if="!state.unfolded" class="o_ai_indent small text-muted" t-esc="foldedKinds(sections.folded)"/>
            </div>
            <t t-if="state.unfolded">
                <RecordGroup t-foreach="sections.folded" t-as="group" t-key="group.key" group="group" state="props.card.state"/>
            </t>
            <div t-if="preview.hidden" class="o_ai_hidden text-muted">
                <i class="fa fa-fw fa-eye-slash me-1" aria-hidden="true"/><t t-esc="hiddenText"/>
            </div>
        </div>
        <div t-if="preview.outgoing.length" class="o_ai_outgoing alert alert-warning m-0 px-2 py-1" role="note">
            <div class="fw-bold"><i class="fa fa-fw fa-envelope-o me-1" aria-hidden="true"/>Outgoing messages and jobs</div>
            <ul class="o_ai_value list-unstyled m-0 d-block">
                <li t-foreach="preview.outgoing" t-as="message" t-key="message_index" t-esc="message"/>
            </ul>
        </div>
        <ul t-if="preview.notes.length" class="o_ai_notes list-unstyled m-0 text-muted">
            <li t-foreach="preview.notes" t-as="note" t-key="note_index" class="d-flex align-items-baseline gap-1">
                <i class="fa fa-fw fa-info-circle flex-shrink-0" aria-hidden="true"/><span t-esc="note"/>
            </li>
        </ul>
    </div>
</t>

</templates>
