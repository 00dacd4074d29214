<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.ModelField">
    <span t-if="props.readonly" t-esc="value"/>
    <div t-else="" class="w-100">
        <div class="o_input_dropdown">
            <AutoComplete t-props="autoCompleteProps" id="props.id" value="value" placeholder="props.placeholder"/>
            <span class="o_dropdown_button"/>
        </div>
        <div t-if="problem" class="o_ai_no_models small text-warning text-break mt-1" role="status">
            <div t-esc="problem"/>
            <div>You can still type the model's name.</div>
        </div>
    </div>
</t>

</templates>
