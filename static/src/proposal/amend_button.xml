<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.AmendButton">
    <button type="button" class="o_ai_amend_open btn btn-secondary" t-on-click="open">
        <t t-if="props.record.data.card?.amendable">Correct…</t>
        <t t-else="">Reject with Reason…</t>
    </button>
</t>

</templates>
