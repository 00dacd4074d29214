<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<!-- The service is missing for those who are no AI users, and in Odoo's own unit tests. -->
<t t-inherit="mail.Composer" t-inherit-mode="extension">
    <xpath expr="//div[@t-ref='main-actions']" position="inside">
        <button t-if="env.services.ai_gate_writing and !props.composer.message" type="button" class="o_ai_write btn border-0 rounded-pill d-flex align-self-center px-2" title="Write with AI" t-on-click="() => env.services.ai_gate_writing.inComposer(props)">
            <t t-call="ai_gate.Sparkle"/>
        </button>
    </xpath>
</t>

<t t-inherit="mail.Chatter" t-inherit-mode="extension">
    <xpath expr="//*[hasclass('o-mail-Chatter-topbarGrow')]" position="after">
        <button t-if="env.services.ai_gate_writing and props.threadId and !props.threadModel.startsWith('ai.')" type="button" class="o_ai_summarize btn btn-link text-action d-flex align-items-center px-1" title="Summarize with AI" t-on-click="() => env.services.ai_gate_writing.summarize(props)">
            <t t-call="ai_gate.Sparkle"/>
        </button>
    </xpath>
</t>

<t t-inherit="web.Field" t-inherit-mode="extension">
    <xpath expr="//t[@t-component]" position="after">
        <button t-if="type === 'html' and env.services.ai_gate_writing?.helpsWith(props, fieldComponentProps)" type="button" class="o_ai_write_field btn btn-light position-absolute bottom-0 end-0 d-flex p-1" title="Write with AI" t-on-click.stop="() => env.services.ai_gate_writing.inField(props)">
            <t t-call="ai_gate.Sparkle"/>
        </button>
    </xpath>
</t>

<t t-inherit="web.FormLabel" t-inherit-mode="extension">
    <xpath expr="//label" position="inside">
        <a t-if="env.services.ai_gate_writing?.filledBy(props)" href="#" role="button" class="o_ai_fill ms-1 small" title="Fill with AI" t-on-click.prevent.stop="() => env.services.ai_gate_writing.fill(props)">
            <t t-call="ai_gate.Sparkle"/>
        </a>
    </xpath>
</t>

</templates>
