<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.FileChip">
    <span class="o_ai_file d-inline-flex align-items-center gap-1 mw-100 px-2 py-1 border rounded bg-100 small" t-att-title="props.name">
        <i class="fa fa-fw flex-shrink-0 text-muted" t-att-class="icon" aria-hidden="true"/>
        <a t-if="props.id" class="text-truncate" t-attf-href="/web/content/{{props.id}}?download=true" download="" t-esc="props.name"/>
        <span t-else="" class="text-truncate text-muted" role="status" t-esc="props.name"/>
        <button t-if="props.onRemove" type="button" class="btn btn-sm p-0 ms-1 lh-1 text-muted" title="Remove the file" t-on-click="props.onRemove">
            <i class="oi oi-close" aria-hidden="true"/><span class="visually-hidden">Remove the file</span>
        </button>
    </span>
</t>

</templates>
