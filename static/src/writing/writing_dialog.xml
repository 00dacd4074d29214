<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.WritingDialog">
    <Dialog title="title" size="'lg'">
        <div class="o_ai_writing d-flex flex-column gap-3">
            <t t-if="jobs.length">
                <div class="d-flex flex-wrap align-items-center gap-1" role="group" aria-label="What to do">
                    <button t-foreach="jobs" t-as="job" t-key="job.name" type="button" class="btn btn-secondary" t-att-name="job.name" t-att-class="{active: job.name === state.job}" t-att-disabled="working or !(job.onChatter or props.text.trim())" t-on-click="() => this.start(job.name)" t-esc="job.label"/>
                    <select class="form-select w-auto" aria-label="Translate into" t-att-disabled="!props.text.trim()" t-model="state.lang">
                        <option t-foreach="languages" t-as="language" t-key="language[0]" t-att-value="language[0]" t-esc="language[1]"/>
                    </select>
                </div>
                <input type="text" class="o_ai_wish o_input" placeholder="Anything to add? For example: say that it ships on Friday" t-model="state.wish"/>
                <div t-if="!props.hasChatter and !props.text.trim()" class="text-muted">Write some text first.</div>
            </t>
            <div t-if="error" class="alert alert-danger m-0" role="alert" t-esc="error"/>
            <div t-elif="working" class="o_ai_writing_text p-2 border rounded text-muted text-break" role="status">
                <t t-if="run?.draft" t-esc="run.draft"/>
                <i t-else="" class="fa fa-circle-o-notch fa-spin" title="Writing"/>
            </div>
            <textarea t-elif="run?.state === 'done'" class="o_ai_writing_text p-2 border rounded bg-view text-body" dir="auto" aria-label="The text" t-model="state.result"/>
            <div t-if="state.note" class="small text-muted" t-esc="state.note"/>
            <div t-if="state.result and props.hasFormatting" class="small text-warning">Replacing drops the images, links and formatting that the text has now.</div>
        </div>
        <t t-set-slot="footer">
            <t t-if="props.onUse">
                <button type="button" class="o_ai_use btn btn-primary" t-att-disabled="!state.result" t-on-click="() => this.use(false)">
                    <t t-if="props.text.trim()">Replace</t><t t-else="">Insert</t>
                </button>
                <button t-if="props.text.trim()" type="button" class="o_ai_use_below btn btn-secondary" t-att-disabled="!state.result" t-on-click="() => this.use(true)">Insert Below</button>
            </t>
            <button t-else="" type="button" class="btn btn-primary" t-att-disabled="!state.result" t-on-click="copy">Copy</button>
            <button type="button" class="o_ai_writing_close btn btn-secondary" t-on-click="props.close">Close</button>
        </t>
    </Dialog>
</t>

</templates>
