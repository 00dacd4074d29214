<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Chart">
    <figure t-foreach="sections" t-as="section" t-key="section.unit" class="o_ai_chart m-0 px-2 pt-2 small">
        <figcaption class="mb-1 fw-bold">
            <t t-esc="props.measure.label"/> <span class="fw-normal text-muted" t-esc="section.unit"/>
        </figcaption>
        <ul class="list-unstyled m-0">
            <li t-foreach="section.bars" t-as="bar" t-key="bar_index" class="mb-2">
                <div class="d-flex gap-2">
                    <span class="text-truncate">
                        <t t-foreach="bar.labels" t-as="label" t-key="label_index">
                            <t t-if="!label_first"> · </t>
                            <a t-if="label.link" href="#" t-on-click.prevent="() => props.onOpen(label.link)" t-esc="label.text"/>
                            <t t-else="" t-esc="label.text"/>
                        </t>
                    </span>
                    <span class="o_ai_figure ms-auto text-nowrap" t-esc="bar.text"/>
                </div>
                <div class="o_ai_bar rounded-1" t-att-class="{o_ai_negative: bar.value &lt; 0}" t-attf-style="margin-inline-start: {{ bar.start }}%; width: {{ bar.width }}%" aria-hidden="true"/>
            </li>
        </ul>
    </figure>
</t>

</templates>
