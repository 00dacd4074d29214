/** @odoo-module **/

import { patch } from "@web/core/utils/patch";
import { View } from "@web/views/view";

// A window action has no order. "Open in Odoo" puts its result's in the context, which outlives a reload.
patch(View.prototype, {
    async loadView(props) {
        await super.loadView(...arguments);
        const order = props.context?.ai_gate_order;
        // A context is handed on to the actions that a view opens.
        if (!order || order.model !== props.resModel || props.state) {
            return;
        }
        if (props.type === "list") {
            this.withSearchProps.orderBy = order.orderBy;
        } else if (props.type === "pivot" && order.pivot) {
            this.componentProps.modelParams.metaData.defaultOrder = order.pivot;
        }
    },
});
