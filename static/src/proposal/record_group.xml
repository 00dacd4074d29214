<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.RecordGroup">
    <t t-set="group" t-value="props.group"/>
    <div t-if="group.layout === 'table'" class="o_ai_batch">
        <t t-call="ai_gate.RecordGroup.heading"/>
        <t t-call="ai_gate.RecordGroup.table"/>
    </div>
    <div t-elif="group.layout === 'summary'" class="o_ai_summary">
        <t t-call="ai_gate.RecordGroup.heading"/>
        <Changes changes="summary" operation="group.operation" total="records.length" withheld="withheld"/>
        <t t-call="ai_gate.RecordGroup.toggle"/>
    </div>
    <t t-set="isUnfolded" t-value="group.layout === 'summary' and unfolded.records"/>
    <div t-if="group.layout === 'list' or isUnfolded" class="d-flex flex-column gap-2" t-att-class="{'o_ai_many p-2 border rounded': isUnfolded}" t-att-tabindex="isUnfolded and '0'">
        <div t-foreach="records" t-as="record" t-key="record_index" class="o_ai_record">
            <div class="d-flex align-items-baseline gap-1">
                <t t-call="ai_gate.RecordGroup.operation"/>
                <div>
                    <span class="fw-bold me-1"><t t-call="ai_gate.RecordGroup.name"/></span> <span t-if="record.name !== record.model_label" class="text-muted" t-esc="record.model_label"/>
                    <t t-if="record.filled" t-call="ai_gate.Changes.filled"/>
                </div>
            </div>
            <div t-if="showsAbout(record)" class="o_ai_about o_ai_indent text-muted" t-esc="record.about"/>
            <Changes changes="record.changes" operation="record.operation" withheld="record.withheld"/>
        </div>
    </div>
</t>

<t t-name="ai_gate.RecordGroup.table">
    <t t-set="table" t-value="getTable()"/>
    <div class="o_ai_rows mt-1 overflow-auto border rounded" tabindex="0" role="group" t-att-aria-label="group.label">
        <table class="table table-sm m-0 small">
            <thead>
                <tr>
                    <th scope="col" t-esc="group.label"/>
                    <th t-foreach="table.columns" t-as="change" t-key="change.field" scope="col" t-att-class="{'text-end': change.number}">
                        <t t-call="ai_gate.Changes.label"/>
                    </th>
                </tr>
            </thead>
            <tbody>
                <tr t-foreach="table.rows" t-as="row" t-key="row_index">
                    <t t-set="record" t-value="row.record"/>
                    <th scope="row" class="fw-normal">
                        <div class="o_ai_row_name">
                            <t t-call="ai_gate.RecordGroup.name"/>
                            <t t-if="record.filled" t-call="ai_gate.Changes.filled"/>
                            <div t-if="showsAbout(record)" class="text-muted" t-esc="record.about"/>
                        </div>
                    </th>
                    <td t-foreach="row.cells" t-as="change" t-key="change_index" t-att-data-field="change and change.field" t-att-class="{'text-end': change and change.number}">
                        <t t-if="change">
                            <t t-call="ai_gate.Changes.values">
                                <t t-set="kind" t-value="record.operation"/>
                            </t>
                            <t t-if="change.filled and !table.columns[change_index].filled" t-call="ai_gate.Changes.filled"/>
                        </t>
                    </td>
                </tr>
            </tbody>
        </table>
    </div>
    <div class="d-flex flex-wrap justify-content-between">
        <t t-if="hasMoreRows" t-call="ai_gate.RecordGroup.toggle"/>
        <button t-if="table.foldedColumns" type="button" class="o_ai_unfold_columns btn btn-link btn-sm p-0 mt-1 fw-normal" t-att-aria-expanded="unfolded.columns ? 'true' : 'false'" t-on-click="() => unfolded.columns = !unfolded.columns">
            <i class="fa fa-fw me-1" t-att-class="unfolded.columns ? 'fa-caret-down' : 'fa-caret-right'" aria-hidden="true"/><t t-esc="columnsText(table.foldedColumns)"/>
        </button>
        <button t-if="canDownload" type="button" class="o_ai_download btn btn-link btn-sm p-0 mt-1 fw-normal" t-on-click="download" t-esc="downloadText"/>
    </div>
    <Changes t-if="withheld" changes="[]" operation="group.operation" withheld="withheld"/>
</t>

<t t-name="ai_gate.RecordGroup.heading">
    <div class="d-flex align-items-baseline gap-1">
        <t t-call="ai_gate.RecordGroup.operation"/>
        <div><strong class="me-1" t-esc="countText"/> <span t-if="group.layout !== 'table'" class="text-muted" t-esc="group.label"/></div>
    </div>
</t>

<t t-name="ai_gate.RecordGroup.toggle">
    <button type="button" class="o_ai_unfold btn btn-link btn-sm p-0 mt-1 fw-normal" t-att-aria-expanded="unfolded.records ? 'true' : 'false'" t-on-click="() => unfolded.records = !unfolded.records">
        <i class="fa fa-fw me-1" t-att-class="unfolded.records ? 'fa-caret-down' : 'fa-caret-right'" aria-hidden="true"/><t t-esc="toggleText"/>
    </button>
</t>

<t t-name="ai_gate.RecordGroup.name">
    <a t-if="exists(record)" href="#" t-on-click.prevent="() => this.openRecord(record)" t-esc="record.name"/>
    <span t-else="" class="text-900" t-esc="record.name"/>
</t>

<t t-name="ai_gate.RecordGroup.operation">
    <i class="fa fa-fw flex-shrink-0" t-att-class="operation.icon" aria-hidden="true" t-att-title="operation.label"/>
    <span class="flex-shrink-0" t-att-class="{'visually-hidden': ['update', 'action'].includes(group.operation), 'text-danger fw-bold': group.operation === 'delete'}" t-esc="operation.label"/>
</t>

</templates>
