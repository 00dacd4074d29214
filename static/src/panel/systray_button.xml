<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.SystrayButton">
    <div>
        <button type="button" class="o_ai_systray o_nav_entry border-0" title="Assistant" data-hotkey="shift+g" t-att-aria-expanded="chat.saved.open ? 'true' : 'false'" t-on-click="() => chat.toggle()" t-ref="button">
            <t t-call="ai_gate.Sparkle"/>
            <span class="visually-hidden">Assistant</span>
            <span t-if="!chat.saved.open and pendingCount" class="badge rounded-pill" title="Proposals that wait for you" t-esc="pendingCount"/>
        </button>
    </div>
</t>

<t t-name="ai_gate.Sparkle">
    <svg class="o_ai_sparkle flex-shrink-0" viewBox="0 0 20 20" width="1.35em" height="1.35em" fill="currentColor" aria-hidden="true">
        <path d="M8.5 3c.8 5.2 3.3 7.7 8.5 8.5-5.2.8-7.7 3.3-8.5 8.5C7.7 14.8 5.2 12.3 0 11.5 5.2 10.7 7.7 8.2 8.5 3ZM16 0c.4 2.4 1.6 3.6 4 4-2.4.4-3.6 1.6-4 4-.4-2.4-1.6-3.6-4-4 2.4-.4 3.6-1.6 4-4Z"/>
    </svg>
</t>

</templates>
