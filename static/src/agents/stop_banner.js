/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { useBus, useService } from "@web/core/utils/hooks";
import { session } from "@web/session";

/** Says on every screen of the AI app that Stop All AI is on. It asks anew for each, since anyone may have switched it. */
export class StopBanner extends Component {
    static template = "ai_gate.StopBanner";
    static props = {};

    setup() {
        this.orm = useService("orm");
        this.menu = useService("menu");
        this.state = useState({ stopped: false });
        useBus(this.env.bus, "ACTION_MANAGER:UI-UPDATED", () => this.update());
        useBus(this.env.bus, "MENUS:APP-CHANGED", () => this.update());
    }

    get isAiScreen() {
        const model = this.env.services.action.currentController?.action.res_model || "";
        return this.menu.getCurrentApp()?.xmlid === "ai_gate.menu_ai_root" || (session.ai_gate_user && model.startsWith("ai."));
    }

    /** Only Settings users have this menu. */
    get settingsMenu() {
        return this.menu.getAll().find(({ xmlid }) => xmlid === "ai_gate.menu_ai_settings");
    }

    async update() {
        // The banner stays as it is when the server is away for a moment.
        const stopped = this.isAiScreen && (await this.orm.silent.call("ai.gate", "is_stopped").catch(() => this.state.stopped));
        this.state.stopped = stopped && this.isAiScreen;
    }
}

registry.category("main_components").add("ai_gate.StopBanner", { Component: StopBanner });
