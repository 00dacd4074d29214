/** @odoo-module **/

import { answered, ask, card, click, openPanel, see, seeNo, tour, until } from "./steps";

/** What each card must show before it is confirmed, in the order of the job. */
const CARDS = ["Zq Nib", "Sales Order", "3.00", "Backorder", "Invoice", "Posted", "Payment"];

tour("ai_gate_order_to_cash", () => [
    openPanel(),
    ask("Sell Quill & Ink five nibs, deliver three, invoice them and register the payment"),
    CARDS.map((text, place) => [
        see(`${card("pending")}:contains(${text})`),
        click(`${card("pending")} .o_ai_confirm:enabled`),
        until(() => document.querySelectorAll(card("applied")).length > place),
    ]),
    answered("All done"),
    seeNo(".o_ai_confirm"),
]);

tour("ai_gate_action_tool", () => [
    openPanel(),
    ask("Give 10% on the nibs in the quotation for Quill & Ink"),
    ["Give a discount", "Percent", "Zq Nib", "18.00"].map((text) => see(`${card("pending")}:contains(${text})`)),
    click(`${card("pending")} .o_ai_confirm:enabled`),
    see(card("applied")),
    answered("The total is now 18"),
]);
