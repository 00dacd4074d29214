<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.NumberField">
    <select class="o_input pe-3" t-att-id="props.id" t-att-disabled="props.readonly" t-on-change="onChange">
        <option value="" t-att-selected="!value" t-esc="props.placeholder"/>
        <option t-foreach="numbers" t-as="number" t-key="number.name" t-att-value="number.name" t-att-selected="number.name === value" t-esc="number.string"/>
    </select>
</t>

</templates>
