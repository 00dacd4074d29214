/** @odoo-module **/

import { Component } from "@odoo/owl";
import { deserializeDateTime, formatDateTime } from "@web/core/l10n/dates";

export class History extends Component {
    static template = "ai_gate.History";
    static props = { conversations: Array, currentId: Number, onSelect: Function };

    when(conversation) {
        const time = deserializeDateTime(conversation.updated_at);
        return { relative: time.toRelative(), exact: formatDateTime(time) };
    }
}
