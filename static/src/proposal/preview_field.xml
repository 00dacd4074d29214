<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.PreviewField">
    <Preview t-if="card" card="card"/>
</t>

</templates>
