<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Changes">
    <dl t-if="shown.length" class="o_ai_changes o_ai_indent mt-1 mb-0">
        <t t-foreach="shown" t-as="change" t-key="change_index">
            <dt class="fw-normal text-muted"><t t-call="ai_gate.Changes.label"/></dt>
            <dd class="m-0" t-att-data-field="change.field">
                <t t-call="ai_gate.Changes.values">
                    <t t-set="kind" t-value="props.operation"/>
                </t>
                <span t-if="change.count &lt; props.total" class="ms-1 small text-muted" t-esc="shareText(change)"/>
            </dd>
        </t>
    </dl>
    <div t-if="folded.length" class="o_ai_indent">
        <button type="button" class="o_ai_unfold_fields btn btn-link btn-sm p-0 fw-normal" t-att-aria-expanded="state.unfolded ? 'true' : 'false'" t-on-click="() => state.unfolded = !state.unfolded">
            <i class="fa me-1" t-att-class="state.unfolded ? 'fa-caret-down' : 'fa-caret-right'" aria-hidden="true"/><t t-esc="foldedText"/>
        </button>
    </div>
    <div t-if="props.withheld" class="o_ai_withheld o_ai_indent small text-muted">
        <i class="fa fa-eye-slash me-1" aria-hidden="true"/><t t-esc="withheldText"/>
    </div>
</t>

<t t-name="ai_gate.Changes.label">
    <t t-esc="change.label"/>
    <t t-if="change.filled" t-call="ai_gate.Changes.filled"/>
    <i t-elif="change.computed" class="fa fa-calculator small ms-1 opacity-75" role="img" title="Computed by Odoo"/>
</t>

<t t-name="ai_gate.Changes.filled">
    <i class="o_ai_filled fa fa-magic small ms-1 opacity-75" role="img" title="Filled in by Odoo"/>
</t>

<!-- Takes `change`, and its record's operation as `kind`. -->
<t t-name="ai_gate.Changes.values">
    <t t-if="!['create', 'delete'].includes(kind) and change.old !== null and change.old === change.new">
        <span class="visually-hidden">Unchanged:</span>
        <em t-if="change.new === ''" class="text-muted">empty</em>
        <span t-else="" class="o_ai_value" t-esc="change.new"/>
    </t>
    <t t-else="">
        <t t-if="kind !== 'create'">
            <span class="visually-hidden">Old value:</span>
            <em t-if="change.old === null" class="text-muted">various</em>
            <em t-elif="change.old === ''" class="text-muted">empty</em>
            <del t-else="" class="o_ai_value text-muted" t-esc="change.old"/>
        </t>
        <t t-if="kind !== 'delete'">
            <i t-if="kind !== 'create'" class="oi oi-arrow-right small mx-1 text-muted" aria-hidden="true"/>
            <span class="visually-hidden">New value:</span>
            <em t-if="change.new === null">various</em>
            <em t-elif="change.new === ''">empty</em>
            <ins t-else="" class="o_ai_value text-decoration-none text-900" t-esc="change.new"/>
        </t>
    </t>
    <div t-if="change.wanted !== undefined" class="o_ai_wanted small text-warning">
        <span class="me-1">Asked for:</span>
        <em t-if="change.wanted === ''">empty</em>
        <span t-else="" class="o_ai_value" t-esc="change.wanted"/>
    </div>
</t>

</templates>
