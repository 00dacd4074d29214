/** @odoo-module **/

import { Component, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";

/** The old and new values of a record, or of a summary of `total` records. */
export class Changes extends Component {
    static template = "ai_gate.Changes";
    static props = {
        changes: Array,
        operation: String,
        total: { type: Number, optional: true },
        withheld: { type: Number, optional: true },
    };

    setup() {
        this.state = useState({ unfolded: false });
    }

    get folded() {
        return this.props.changes.filter((change) => change.folded);
    }

    get shown() {
        const open = this.props.changes.filter((change) => !change.folded);
        return this.state.unfolded ? [...open, ...this.folded] : open;
    }

    get foldedText() {
        const count = this.folded.length;
        return count === 1 ? _t("1 more field") : _t("%s more fields", count);
    }

    get withheldText() {
        const count = this.props.withheld;
        return count === 1 ? _t("1 value that you may not read") : _t("%s values that you may not read", count);
    }

    shareText(change) {
        return _t("on %(count)s of %(total)s", { count: change.count, total: this.props.total });
    }
}
