<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.History">
    <div class="o_ai_history list-group list-group-flush flex-grow-1 overflow-auto">
        <t t-foreach="props.conversations" t-as="conversation" t-key="conversation.id">
            <t t-set="current" t-value="conversation.id === props.currentId"/>
            <t t-set="time" t-value="when(conversation)"/>
            <button type="button" class="list-group-item list-group-item-action px-3 py-2 border-bottom" t-att-class="{'bg-200': current}" t-att-aria-current="current and 'true'" t-on-click="() => props.onSelect(conversation.id)">
                <span class="d-block text-truncate text-900" t-esc="conversation.name"/>
                <small class="text-muted" t-att-title="time.exact" t-esc="time.relative"/>
            </button>
        </t>
        <p t-if="!props.conversations.length" class="m-auto p-4 text-muted">No conversations yet.</p>
    </div>
</t>

</templates>
