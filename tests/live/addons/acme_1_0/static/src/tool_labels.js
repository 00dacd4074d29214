/** @odoo-module **/

import { registry } from "@web/core/registry";

// Not translated, since Odoo would export the text as one of ai_gate's, in whose folder this addon lies.
registry.category("ai_gate.tool_labels").add("count", "Tally the Acme way");
