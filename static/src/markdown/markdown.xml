<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Markdown">
    <div class="o_ai_markdown" t-att-class="{o_ai_draft: props.unfinished}" dir="auto" t-on-click="onClick" t-ref="root"/>
</t>

</templates>
