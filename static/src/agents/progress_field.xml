<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.ProgressField">
    <div t-if="parts.length" class="o_ai_progress w-100">
        <div t-if="props.legend" class="o_horizontal_separator mt-4 mb-3 text-uppercase fw-bolder small">Work Items</div>
        <div class="progress my-1" role="img" t-att-aria-label="summary" t-att-title="summary">
            <div t-foreach="parts" t-as="part" t-key="part.state" t-att-class="part.color" t-attf-style="flex-grow: {{part.count}}"/>
        </div>
        <div t-if="props.legend" class="d-flex flex-wrap gap-3 mt-2">
            <span t-foreach="parts" t-as="part" t-key="part.state" t-att-data-state="part.state">
                <span class="d-inline-block p-1 me-1 rounded-circle" t-att-class="part.color"/><t t-esc="part.text"/>
            </span>
        </div>
    </div>
</t>

</templates>
