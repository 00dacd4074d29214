/** @odoo-module **/

import { answered, ask, card, click, cue, fill, openAction, openPanel, see, seeNo, tour } from "./steps";

const city = (part) => `.o_ai_amend [data-part="${part}"] [name=city]`;

tour("ai_gate_rehearse", () => [
    openAction("action_ai_task"),
    click(".o_data_cell:contains(Tidy up)"),
    click("button[name=action_rehearse]"),
    see("button[name=action_view_results]"),
    see(".o_data_row:contains(Tour Bakery) [name=changes]:contains(Bruges)"),
    cue(),
    click(".o_data_row:contains(Tour Bakery) button[name=action_propose]"),
    click(".o_list_view .o_data_row:contains(To Confirm) .o_data_cell"),
    click(".o_ai_amend_open"),
    fill(city(0), "Ypres"),
    click(".o_ai_amend_save:enabled"),
    see(".o_form_view ins:contains(Ypres)"),
    click("button[name=action_confirm]"),
    see("button[name=action_undo]"),
]);

tour("ai_gate_correct", () => [
    openPanel(),
    ask("Move them to Bruges"),
    click(`${card("pending")} .o_ai_amend_open:enabled`),
    click('.o_ai_amend [data-part="0"] [type=checkbox]'),
    fill(city(1), "Ypres"),
    click(".o_ai_amend_save:enabled"),
    seeNo(".o_ai_amend"),
    click(`${card("pending")}:contains(Ypres) .o_ai_confirm:enabled`),
    click(`${card("pending")}:contains(Tour Bakery) .o_ai_amend_open:enabled`),
    fill(".o_ai_reason", "It has closed."),
    click(".o_ai_amend_reject"),
    see(`${card("rejected")}:contains(It has closed.)`),
    answered("I see."),
]);
