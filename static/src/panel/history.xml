<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.History">
    <div class="px-3 py-2 border-bottom" role="search">
        <label class="o_ai_search d-flex align-items-center gap-2 px-2 py-1 border rounded">
            <i class="oi oi-search text-muted" aria-hidden="true"/>
            <input type="search" class="w-100 p-0 border-0 bg-transparent" maxlength="200" placeholder="Search…" aria-label="Search your conversations" t-on-input="(ev) => this.search(ev.target.value)" t-ref="autofocus"/>
        </label>
    </div>
    <div class="o_ai_history d-flex flex-column flex-grow-1 overflow-auto" tabindex="-1" t-ref="root">
        <t t-foreach="state.conversations ?? []" t-as="conversation" t-key="conversation.id">
            <t t-set="current" t-value="conversation.id === props.currentId"/>
            <t t-set="time" t-value="when(conversation)"/>
            <div class="d-flex align-items-center pe-2 border-bottom" t-att-class="{'bg-200': current}">
                <input t-if="state.renaming === conversation.id" type="text" class="o_input m-3" maxlength="120" aria-label="Name of the conversation" t-att-value="conversation.name" t-on-keydown="(ev) => this.onNameKeydown(ev, conversation)" t-on-blur="(ev) => this.rename(conversation, ev.target.value)" t-ref="name"/>
                <t t-else="">
                    <button type="button" class="o_ai_conversation flex-grow-1 overflow-hidden px-3 py-2 border-0 bg-transparent text-start" t-att-aria-current="current and 'true'" t-on-click="() => props.onSelect(conversation.id)">
                        <span class="d-block text-truncate text-900" t-esc="conversation.name"/>
                        <small class="text-muted" t-att-title="time.exact" t-esc="time.relative"/>
                    </button>
                    <button type="button" class="o_ai_rename o_ai_icon_button btn" title="Rename" t-on-click="() => state.renaming = conversation.id">
                        <i class="fa fa-fw fa-pencil" aria-hidden="true"/><span class="visually-hidden">Rename <t t-esc="conversation.name"/></span>
                    </button>
                    <button type="button" class="o_ai_delete o_ai_icon_button btn" title="Delete" t-on-click="() => this.remove(conversation)">
                        <i class="fa fa-fw fa-trash-o" aria-hidden="true"/><span class="visually-hidden">Delete <t t-esc="conversation.name"/></span>
                    </button>
                </t>
            </div>
        </t>
        <div t-if="state.error" class="alert alert-danger m-3 p-2 text-break" role="alert">
            <div t-esc="state.error"/>
            <button type="button" class="btn btn-sm btn-secondary mt-2" t-on-click="load">Try again</button>
        </div>
        <p t-elif="!state.conversations" class="m-auto p-4 text-muted">
            <i class="fa fa-circle-o-notch fa-spin me-2" aria-hidden="true"/>Loading…
        </p>
        <button t-elif="state.more" type="button" class="o_ai_older btn btn-link my-2 fw-normal" t-on-click="showOlder">Show older conversations</button>
        <p t-elif="!state.conversations.length" class="m-auto p-4 text-muted" role="status">
            <t t-if="state.searched">No conversation has these words.</t>
            <t t-else="">No conversations yet.</t>
        </p>
    </div>
</t>

</templates>
