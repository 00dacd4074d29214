<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Result">
    <div t-if="action or allRows.length" class="o_ai_result" t-att-class="{'border rounded-3': unfolded}">
        <Chart t-if="unfolded and isChart" groups="rows" columns="display.columns" measure="measures[0]" onOpen.bind="openLink"/>
        <div t-elif="unfolded" class="o_ai_table overflow-auto rounded-top" tabindex="0" role="group" aria-label="Result">
            <table class="table table-sm m-0 small">
                <thead>
                    <tr>
                        <th t-foreach="columns" t-as="column" t-key="column_index" scope="col" t-att-class="{'text-end': isNumber(column)}" t-esc="column.label"/>
                    </tr>
                </thead>
                <tbody>
                    <tr t-foreach="rows" t-as="row" t-key="row_index">
                        <td t-foreach="cells(row)" t-as="cell" t-key="cell_index" t-att-class="{'text-end': isNumber(columns[cell_index])}" t-att-title="cell.text">
                            <a t-if="cell.link" href="#" t-on-click.prevent="() => this.openLink(cell.link)" t-esc="cell.text"/>
                            <t t-else="" t-esc="cell.text"/>
                        </td>
                    </tr>
                </tbody>
            </table>
        </div>
        <div t-if="unfolded and isPartial and rows.length === allRows.length" class="px-2 pt-1 small text-muted">There is more than this.</div>
        <div class="o_ai_result_tools d-flex flex-wrap align-items-center">
            <button t-if="allRows.length and !unfolded" type="button" class="o_ai_show btn btn-sm btn-link" aria-expanded="false" t-on-click="() => state.unfolded = true">Show result</button>
            <button t-if="unfolded and rows.length &lt; allRows.length" type="button" class="o_ai_more btn btn-sm btn-link" aria-expanded="false" t-on-click="() => state.all = true" t-esc="moreText"/>
            <button t-if="unfolded and canChart" type="button" class="o_ai_switch btn btn-sm btn-link" t-on-click="() => state.table = !state.table">
                <t t-if="isChart">Show as table</t><t t-else="">Show as chart</t>
            </button>
            <button t-if="action" type="button" class="o_ai_open btn btn-sm btn-link" t-att-class="{'ms-auto': unfolded}" t-on-click="() => chat.open(action)">
                Open in Odoo<i class="oi oi-arrow-right ms-1 small" aria-hidden="true"/>
            </button>
        </div>
    </div>
</t>

</templates>
