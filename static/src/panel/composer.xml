<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Composer">
    <footer class="px-3 pb-3">
        <div class="o_ai_composer p-2 border rounded-3">
            <div t-if="chat.saved.files.length or chat.uploading.length" class="o_ai_files d-flex flex-wrap gap-1 mb-2">
                <FileChip t-foreach="chat.saved.files" t-as="file" t-key="file.id" id="file.id" name="file.name" onRemove="() => this.discard(file)"/>
                <FileChip t-foreach="chat.uploading" t-as="name" t-key="name_index" name="name"/>
            </div>
            <label class="visually-hidden" for="o_ai_input">Message to the assistant</label>
            <textarea id="o_ai_input" class="d-block w-100 px-1 py-0 border-0 bg-transparent" rows="2" dir="auto" placeholder="Ask a question, or ask for a change…" t-on-input="(ev) => chat.saved.text = ev.target.value" t-on-keydown="onKeydown" t-on-paste="onPaste" t-ref="input"/>
            <div class="d-flex align-items-center gap-2 mt-1">
                <t t-if="chat.canUpload">
                    <input type="file" class="o_ai_picker d-none" multiple="multiple" t-on-change="onPicked" t-ref="picker"/>
                    <button type="button" class="o_ai_attach o_ai_icon_button btn btn-sm flex-shrink-0" title="Attach files" t-on-click="() => picker.el.click()">
                        <i class="fa fa-fw fa-paperclip" aria-hidden="true"/><span class="visually-hidden">Attach files</span>
                    </button>
                </t>
                <t t-if="page.subject">
                    <button t-if="page.withheld" type="button" class="o_ai_share btn btn-sm btn-link px-1 fw-normal text-muted text-truncate" t-on-click="() => this.withhold(false)">
                        <i class="fa fa-plus me-1" aria-hidden="true"/>Include the open page
                    </button>
                    <span t-else="" class="o_ai_chip d-flex align-items-center gap-1 ps-2 rounded-pill bg-200 small overflow-hidden" title="The assistant is told what you have open">
                        <i class="fa text-muted" t-att-class="page.record ? 'fa-file-text-o' : 'fa-list-ul'" aria-hidden="true"/>
                        <span class="text-truncate" t-esc="pageName"/>
                        <button type="button" class="btn btn-sm py-0 ps-1 pe-2 rounded-pill text-muted" title="Leave out the open page" t-on-click="() => this.withhold(true)">
                            <i class="oi oi-close" aria-hidden="true"/><span class="visually-hidden">Leave out the open page</span>
                        </button>
                    </span>
                </t>
                <div class="d-flex flex-shrink-0 gap-1 ms-auto">
                    <button t-if="chat.openRun" type="button" class="o_ai_stop btn btn-secondary" t-on-click="stop">
                        <i class="fa fa-stop small me-1" aria-hidden="true"/>Stop
                    </button>
                    <button t-if="!chat.working" type="button" class="o_ai_send btn btn-primary" t-att-disabled="!hasMessage or !chat.canSend" t-on-click="send">Send</button>
                </div>
            </div>
        </div>
        <div t-if="chat.notice" class="o_ai_notice mt-2 small text-center text-muted" t-esc="chat.notice"/>
    </footer>
</t>

</templates>
