<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Panel">
    <aside t-if="chat.saved.open" class="o_ai_panel position-fixed end-0 bottom-0 d-flex flex-column border-start bg-view d-print-none" aria-labelledby="o_ai_panel_title" tabindex="-1" t-on-keydown="onKeydown" t-on-dragover="onDragOver" t-ref="panel">
        <header class="d-flex align-items-center gap-1 py-2 ps-3 pe-2 border-bottom">
            <span class="d-flex me-1 text-primary"><t t-call="ai_gate.Sparkle"/></span>
            <div class="flex-grow-1 overflow-hidden">
                <h2 id="o_ai_panel_title" class="m-0 fs-5 text-truncate" t-att-title="title" t-esc="title"/>
                <div t-if="!state.history and !isEmpty and chat.setup?.agents.length > 1" class="o_ai_agent small lh-sm text-muted text-truncate" t-esc="chat.agent?.name"/>
            </div>
            <button type="button" class="o_ai_new o_ai_icon_button btn" title="New conversation" t-att-disabled="chat.sending" t-on-click="() => this.select()">
                <i class="fa fa-fw fa-plus" aria-hidden="true"/><span class="visually-hidden">New conversation</span>
            </button>
            <button type="button" class="o_ai_past o_ai_icon_button btn" title="Past conversations" t-att-aria-pressed="state.history ? 'true' : 'false'" t-on-click="toggleHistory">
                <i class="fa fa-fw fa-history" aria-hidden="true"/><span class="visually-hidden">Past conversations</span>
            </button>
            <button type="button" class="o_ai_close o_ai_icon_button btn" title="Close" t-on-click="() => chat.toggle(false)">
                <i class="oi oi-fw oi-close" aria-hidden="true"/><span class="visually-hidden">Close</span>
            </button>
        </header>
        <History t-if="state.history" currentId="chat.saved.conversationId ?? 0" onSelect.bind="select"/>
        <t t-elif="isEmpty" t-call="ai_gate.Panel.welcome"/>
        <Thread t-else="" t-key="chat.saved.conversationId"/>
        <div t-if="problem and !isEmpty and !state.history" class="o_ai_problem alert alert-warning mx-3 mb-2 p-2" role="status">
            <t t-call="ai_gate.Panel.problem"/>
        </div>
        <t t-set="error" t-value="chat.error or (!state.history and (chat.thread?.error or chat.setupError))"/>
        <div t-if="error" class="o_ai_error alert alert-danger mx-3 mb-2 p-2 text-break" role="alert" t-esc="error"/>
        <Composer t-if="!state.history" t-key="state.visit"/>
        <div t-if="state.dropping" class="o_ai_dropzone position-absolute d-flex align-items-center justify-content-center rounded-3 bg-view fs-3 text-primary" t-on-dragleave="() => state.dropping = false" t-on-drop.prevent.stop="onDrop">
            <span class="pe-none"><i class="fa fa-paperclip me-2" aria-hidden="true"/>Drop files here</span>
        </div>
    </aside>
</t>

<t t-name="ai_gate.Panel.welcome">
    <div class="o_ai_welcome d-flex flex-column flex-grow-1 overflow-auto p-4 text-center">
        <div class="my-auto">
            <img src="/ai_gate/static/description/icon.svg" width="56" height="56" class="mb-3" alt=""/>
            <div t-if="problem" class="o_ai_problem" role="status">
                <h3 t-if="problem.code === 'no_provider'">The assistant needs a model</h3>
                <h3 t-elif="problem.code === 'stopped'">AI is stopped</h3>
                <h3 t-else="">The assistant is not available</h3>
                <t t-call="ai_gate.Panel.problem"/>
            </div>
            <t t-else="">
                <h3>How can I help?</h3>
                <p class="text-muted">Ask about your data, or ask for a change. The assistant never sees or does more than you may.</p>
                <fieldset t-if="chat.setup?.agents.length > 1" class="o_ai_agents mt-4">
                    <legend class="small fw-bold text-uppercase text-muted">Talk to</legend>
                    <div class="d-flex flex-wrap justify-content-center gap-1">
                        <t t-foreach="chat.setup.agents" t-as="agent" t-key="agent.id">
                            <t t-set="chosen" t-value="agent.id === chat.agent?.id"/>
                            <button type="button" class="btn btn-secondary text-break" t-att-class="{active: chosen}" t-att-aria-pressed="chosen ? 'true' : 'false'" t-on-click="() => this.selectAgent(agent.id)" t-esc="agent.name"/>
                        </t>
                    </div>
                </fieldset>
                <div class="o_ai_suggestions d-flex flex-column gap-2 mt-4" role="group" aria-label="Suggestions">
                    <button t-foreach="suggestions" t-as="text" t-key="text" type="button" class="btn btn-light border fw-normal text-start" t-att-disabled="!chat.canSend" t-on-click="() => chat.send(text)" t-esc="text"/>
                </div>
            </t>
        </div>
    </div>
</t>

<t t-name="ai_gate.Panel.problem">
    <p class="mb-2" t-esc="problem.message"/>
    <button t-if="problem.code === 'no_provider' and problem.can_fix" type="button" class="o_ai_fix btn btn-primary me-1" t-on-click="openProviders">Set up a provider</button>
    <button type="button" class="o_ai_check btn btn-secondary" t-on-click="() => chat.toggle(true)">Check again</button>
</t>

</templates>
