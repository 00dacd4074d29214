/** @odoo-module **/

import { answered, ask, card, click, openPanel, see, seeNo, tour } from "./steps";

tour("ai_gate_outside", () => [
    openPanel(),
    ask("Replace it"),
    click(`${card("pending")}:has(pre:contains(cat a.txt)) .o_ai_confirm`),
    see(`${card("applied")} pre:contains(exit code: 0)`),
    see(`${card("pending")}:has(.o_ai_caution):has(.o_ai_removed:contains(old)) .o_ai_added:contains(img src)`),
    seeNo(".o_ai_card img"),
    click(`${card("pending")} .o_ai_confirm:enabled`),
    answered("Both are done"),
]);
