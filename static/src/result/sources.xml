<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Sources">
    <ul class="o_ai_sources list-unstyled m-0 ms-4 small" aria-label="Sources">
        <li t-foreach="sources" t-as="source" t-key="source_index" class="text-truncate">
            <i class="fa fa-fw me-1 text-muted" t-att-class="icon(source)" aria-hidden="true"/>
            <a t-if="source.url" t-att-href="source.url" target="_blank" rel="noopener noreferrer" t-att-title="source.text" t-esc="source.name"/>
            <a t-else="" href="#" t-att-title="source.text" t-on-click.prevent="() => chat.openRecord(source.model, source.id)" t-esc="source.name"/>
            <span t-if="source.on" class="text-muted"> · <t t-esc="source.on"/></span>
        </li>
    </ul>
</t>

</templates>
