/** @odoo-module **/

import { Component } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { standardWidgetProps } from "@web/views/widgets/standard_widget_props";
import { AmendDialog } from "./amend_dialog";

/** In the header of a proposal's form. */
export class AmendButton extends Component {
    static template = "ai_gate.AmendButton";
    static props = standardWidgetProps;

    setup() {
        this.dialog = useService("dialog");
    }

    open() {
        const { data, model } = this.props.record;
        this.dialog.add(AmendDialog, { card: data.card, onDone: (resId) => model.load({ resId, resIds: [resId] }) });
    }
}

registry.category("view_widgets").add("ai_gate_amend", { component: AmendButton });
