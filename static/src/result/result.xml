<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Result">
    <Sources t-if="props.result.passages?.length" result="props.result"/>
    <div t-if="action or allRows.length" class="o_ai_result" t-att-class="{'border rounded-3': unfolded}">
        <t t-if="unfolded and isChart">
            <div t-if="numbers.length > 1" class="o_ai_measures d-flex flex-wrap gap-1 px-2 pt-2" role="group" aria-label="Measures">
                <t t-foreach="numbers" t-as="measure" t-key="measure.key">
                    <t t-set="chosen" t-value="measure_index === state.measure"/>
                    <button type="button" class="btn btn-sm btn-secondary fw-normal" t-att-class="{active: chosen}" t-att-aria-pressed="chosen ? 'true' : 'false'" t-on-click="() => state.measure = measure_index" t-esc="measure.label"/>
                </t>
            </div>
            <Chart groups="rows" columns="display.columns" measure="numbers[state.measure]" onOpen.bind="openLink"/>
        </t>
        <div t-elif="unfolded" class="o_ai_table overflow-auto rounded-top" tabindex="0" role="group" aria-label="Result">
            <table class="table table-sm m-0 small">
                <thead>
                    <tr>
                        <th t-foreach="columns" t-as="column" t-key="column_index" scope="col" t-att-class="{'text-end': isNumber(column)}" t-esc="column.label"/>
                    </tr>
                </thead>
                <tbody>
                    <tr t-foreach="rows" t-as="row" t-key="row_index">
                        <td t-foreach="cells(row)" t-as="cell" t-key="cell_index" t-att-class="{'text-end': isNumber(columns[cell_index]), o_ai_wraps: cell.wraps}" t-att-title="cell.text">
                            <a t-if="cell.link" href="#" t-on-click.prevent="() => this.openLink(cell.link)" t-esc="cell.text"/>
                            <t t-else="" t-esc="cell.text"/>
                        </td>
                    </tr>
                </tbody>
            </table>
        </div>
        <div t-if="unfolded and isPartial and (display.action_all or rows.length === allRows.length)" class="d-flex align-items-baseline gap-1 px-2 pt-1 small text-muted">
            <span>There is more than this.</span>
            <a t-if="display.action_all" href="#" class="o_ai_open_all" t-on-click.prevent="() => chat.open(display.action_all)" t-esc="openAllText"/>
        </div>
        <div class="o_ai_result_tools d-flex flex-wrap align-items-center">
            <button t-if="allRows.length and !unfolded" type="button" class="o_ai_show btn btn-sm btn-link" aria-expanded="false" t-on-click="() => state.unfolded = true">Show result</button>
            <button t-if="unfolded and rows.length &lt; allRows.length" type="button" class="o_ai_more btn btn-sm btn-link" aria-expanded="false" t-on-click="() => state.all = true" t-esc="moreText"/>
            <button t-if="unfolded and canChart" type="button" class="o_ai_switch btn btn-sm btn-link" t-on-click="() => state.table = !state.table">
                <t t-if="isChart">Show as table</t><t t-else="">Show as chart</t>
            </button>
            <button t-if="unfolded and canDownload" type="button" class="o_ai_download btn btn-sm btn-link" t-on-click="download" t-esc="downloadText"/>
            <button t-if="action" type="button" class="o_ai_open btn btn-sm btn-link" t-att-class="{'ms-auto': unfolded}" t-on-click="() => chat.open(action)">
                Open in Odoo<i class="oi oi-arrow-right ms-1 small" aria-hidden="true"/>
            </button>
        </div>
    </div>
</t>

</templates>
