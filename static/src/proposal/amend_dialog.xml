<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.AmendDialog">
    <Dialog title="title" size="'md'">
        <div class="o_ai_amend d-flex flex-column gap-3">
            <fieldset t-foreach="records" t-as="record" t-key="record.part" t-att-data-part="record.part">
                <legend class="d-flex align-items-center gap-2 mb-1 fs-6 fw-bold text-break">
                    <input t-if="record.can_leave_out" type="checkbox" class="form-check-input m-0" checked="checked" t-att-aria-label="keepText(record)" t-on-change="(ev) => state.without[record.part] = !ev.target.checked"/>
                    <span t-att-class="{'text-decoration-line-through text-muted': state.without[record.part]}" t-esc="record.name"/>
                </legend>
                <label t-foreach="state.without[record.part] ? [] : record.fields" t-as="field" t-key="field.name" class="row g-2 align-items-baseline mb-1">
                    <span class="col-4 text-muted" t-esc="field.label"/>
                    <span class="col-8">
                        <select t-if="field.options" class="o_input" t-att-name="field.name" t-on-change="(ev) => this.onInput(record, field, ev.target.value)">
                            <option t-foreach="field.options" t-as="option" t-key="option_index" t-att-value="option[0]" t-att-selected="option[1] === field.text" t-esc="option[1]"/>
                        </select>
                        <textarea t-elif="field.type === 'text'" class="o_input" rows="2" t-att-name="field.name" t-on-input="(ev) => this.onInput(record, field, ev.target.value)" t-esc="field.text"/>
                        <input t-else="" class="o_input" t-att-type="inputType(field)" t-att-name="field.name" t-att-value="field.text" t-on-input="(ev) => this.onInput(record, field, ev.target.value)"/>
                    </span>
                </label>
            </fieldset>
            <label t-att-class="{'pt-3 border-top': records.length}">
                <span class="text-muted">To reject it, you can tell the assistant why:</span>
                <textarea class="o_ai_reason o_input" rows="2" maxlength="1000" placeholder="e.g. This customer has moved." t-model="state.reason"/>
            </label>
            <div t-if="state.error" class="alert alert-danger m-0 p-2 text-break" role="alert" t-esc="state.error"/>
        </div>
        <t t-set-slot="footer">
            <button t-if="records.length" type="button" class="o_ai_amend_save btn btn-primary" t-att-disabled="state.busy or !hasCorrections" t-on-click="amend">Preview Again</button>
            <button type="button" class="o_ai_amend_reject btn btn-secondary" t-att-disabled="state.busy" t-on-click="reject">Reject</button>
            <button type="button" class="btn btn-secondary" t-on-click="props.close">Discard</button>
        </t>
    </Dialog>
</t>

</templates>
