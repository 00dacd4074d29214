<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Preview">
    <div class="o_ai_preview d-flex flex-column gap-3">
        <div t-if="preview.previewed === false" class="o_ai_untried alert alert-warning m-0 px-2 py-1" role="note">
            <strong>Not previewed.</strong> This could not be tried safely, so it may do more than is shown here.
        </div>
        <div t-foreach="preview.cautions" t-as="caution" t-key="caution_index" class="o_ai_caution alert alert-warning m-0 px-2 py-1" role="note" t-esc="caution"/>
        <dl t-if="preview.details" class="o_ai_details m-0">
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
        <t t-foreach="groups(true)" t-as="group" t-key="group.key">
            <t t-call="ai_gate.Preview.group"/>
        </t>
        <t t-set="effects" t-value="groups(false)"/>
        <div t-if="effects.length or preview.hidden" class="o_ai_effects d-flex flex-column gap-2 pt-2 border-top">
            <div class="small fw-bold text-uppercase text-muted">Side effects</div>
            <t t-foreach="effects" t-as="group" t-key="group.key">
                <t t-call="ai_gate.Preview.group"/>
            </t>
            <div t-if="preview.hidden" class="o_ai_hidden text-muted">
                <i class="fa fa-fw fa-eye-slash me-1" aria-hidden="true"/><t t-esc="hiddenText"/>
            </div>
        </div>
        <div t-if="preview.outgoing.length" class="o_ai_outgoing alert alert-warning m-0 px-2 py-1" role="note">
            <div class="fw-bold"><i class="fa fa-fw fa-envelope-o me-1" aria-hidden="true"/>Outgoing messages</div>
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

<t t-name="ai_gate.Preview.group">
    <t t-set="operation" t-value="operations[group.operation]"/>
    <div t-if="group.large" class="o_ai_summary">
        <div class="d-flex align-items-baseline gap-1">
            <t t-call="ai_gate.Preview.operation"/>
            <div><strong class="me-1" t-esc="countText(group)"/> <span class="text-muted" t-esc="group.label"/></div>
        </div>
        <t t-call="ai_gate.Preview.changes">
            <t t-set="changes" t-value="summarizeChanges(group.records)"/>
        </t>
        <button type="button" class="o_ai_unfold btn btn-link p-0 mt-1 fw-normal" t-att-aria-expanded="unfolded[group.key] ? 'true' : 'false'" t-on-click="() => this.toggle(group)">
            <i class="fa fa-fw me-1" t-att-class="unfolded[group.key] ? 'fa-caret-down' : 'fa-caret-right'" aria-hidden="true"/><t t-esc="toggleText(group)"/>
        </button>
    </div>
    <div t-if="!group.large or unfolded[group.key]" class="d-flex flex-column gap-2" t-att-class="{'o_ai_many p-2 border rounded': group.large}" t-att-tabindex="group.large and '0'">
        <div t-foreach="group.records" t-as="record" t-key="record_index" class="o_ai_record">
            <div class="d-flex align-items-baseline gap-1">
                <t t-call="ai_gate.Preview.operation"/>
                <div>
                    <a t-if="exists(record)" href="#" class="fw-bold me-1" t-on-click.prevent="() => this.openRecord(record)" t-esc="record.name"/>
                    <strong t-else="" class="me-1" t-esc="record.name"/> <span class="text-muted" t-esc="record.model_label"/>
                </div>
            </div>
            <t t-call="ai_gate.Preview.changes">
                <t t-set="changes" t-value="record.changes"/>
            </t>
        </div>
    </div>
</t>

<t t-name="ai_gate.Preview.operation">
    <i class="fa fa-fw flex-shrink-0" t-att-class="operation.icon" aria-hidden="true" t-att-title="operation.label"/>
    <span class="flex-shrink-0" t-att-class="{'visually-hidden': ['update', 'action'].includes(group.operation), 'text-danger fw-bold': group.operation === 'delete'}" t-esc="operation.label"/>
</t>

<t t-name="ai_gate.Preview.changes">
    <dl t-if="changes.length" class="o_ai_changes mt-1 mb-0">
        <t t-foreach="changes" t-as="change" t-key="change_index">
            <dt class="fw-normal text-muted">
                <t t-esc="change.label"/>
                <i t-if="change.computed" class="fa fa-calculator small ms-1 opacity-75" role="img" title="Computed by Odoo"/>
            </dt>
            <dd class="m-0" t-att-data-field="change.field">
                <t t-if="group.operation !== 'create'">
                    <span class="visually-hidden">Old value:</span>
                    <em t-if="change.old === null" class="text-muted">various</em>
                    <em t-elif="change.old === ''" class="text-muted">empty</em>
                    <del t-else="" class="o_ai_value text-muted" t-esc="change.old"/>
                </t>
                <t t-if="group.operation !== 'delete'">
                    <i t-if="group.operation !== 'create'" class="oi oi-arrow-right small mx-1 text-muted" aria-hidden="true"/>
                    <span class="visually-hidden">New value:</span>
                    <em t-if="change.new === null">various</em>
                    <em t-elif="change.new === ''">empty</em>
                    <ins t-else="" class="o_ai_value text-decoration-none text-900 fw-bold" t-esc="change.new"/>
                </t>
                <span t-if="change.count &lt; group.records.length" class="ms-1 small text-muted" t-esc="shareText(change, group)"/>
            </dd>
        </t>
    </dl>
</t>

</templates>
