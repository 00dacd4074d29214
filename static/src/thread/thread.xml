<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Thread">
    <div class="o_ai_thread position-relative flex-grow-1 overflow-auto" tabindex="0" t-on-scroll="onScroll" t-on-click="onClick" t-ref="scroller">
        <div class="d-flex flex-column gap-4 p-3" t-ref="content">
            <Run t-foreach="chat.runs" t-as="run" t-key="run.id" run="run" last="run_last"/>
            <div t-if="chat.thread and !chat.thread.loaded" class="p-4 text-center text-muted">
                <i class="fa fa-circle-o-notch fa-spin me-2" aria-hidden="true"/>Loading…
            </div>
        </div>
        <div class="visually-hidden top-0" role="status" t-esc="announcement"/>
    </div>
</t>

</templates>
