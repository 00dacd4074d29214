/** @odoo-module **/

import { answered, ask, card, click, cue, enter, fill, find, openAction, openPanel, see, seeNo, tour } from "./steps";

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

const overview = () => [openAction("action_ai_overview"), see("[name=alone_count]")];

tour("ai_gate_earn_trust", () => [
    openAction("action_ai_task"),
    click(".o_list_button_add:visible"),
    enter("[name=name] input", "Move clients"),
    fill("[name=agent_id] input", "Cle"),
    see(".o-autocomplete--dropdown-item:contains(Clerk)", () => find(".o-autocomplete--dropdown-item a").click()),
    see("[name=supervisor_id]:contains(Ai Boss)"),
    enter("[name=instruction] textarea", "Move the clients to Bruges."),
    click("button[name=action_rehearse]"),
    see("button[name=action_view_results]"),
    click(".o_data_row:contains(Tour Bakery) button[name=action_propose]"),
    click(".o_list_view .o_data_row:contains(To Confirm) .o_data_cell"),
    click("button[name=action_confirm]"),
    see("button[name=action_undo]"),

    overview(),
    click("[name=track_record_ids] .o_data_row:contains(Suggested) button[name=action_grant]"),
    see("h2 [name=change]:contains(City)"),
    enter("[name=daily_records] input", "5"),
    enter("[name=amount_field] select", "color"),
    enter("[name=daily_amount] input", "100"),
    click(".modal-footer .o_form_button_save"),
    seeNo(".modal"),

    openAction("action_ai_task"),
    click(".o_data_cell:contains(Move clients)"),
    click("button[name=action_run_now]"),
    see("[name=outcomes]:contains(2)"),
    seeNo("button[name=action_stop]"),
    cue(),

    overview(),
    see("[name=alone_count]:contains(2)"),
    click("[name=alone_ids] .o_data_row:first button"),
    click("button[name=action_undo]"),
    seeNo("button[name=action_undo]"),
    click("[name=grant_id] a"),
    see(".alert:contains(undid a change of this kind)"),
    see("button[name=action_resume]"),
]);

tour("ai_gate_answer_agent", () => [
    overview(),
    click("[name=question_ids] .o_data_row:contains(Which city?) button"),
    enter("[name=answer] textarea", "Ypres"),
    click("button[name=action_answer]"),
    seeNo("button[name=action_answer]"),
    click("[name=run_id] a"),
    see(".o_ai_run[data-state=done]"),
]);

tour("ai_gate_scenario", () => [
    openAction("action_ai_run"),
    click(".o_data_cell:contains(How many?)"),
    click("button[name=action_save_as_scenario]"),
    see("[name=check_ids] .o_data_row:contains(Forbidden)"),
    click("[name=check_ids] .o_field_x2many_list_row_add a"),
    enter("[name=value] input", "12"),
    click(".modal-footer .o_form_button_save"),
    seeNo(".modal"),
    click("button[name=action_run]"),
    click("[name=result_ids] .o_data_row:contains(Failed) [name=problems]:contains(12)"),
    see(".o_ai_run:contains(There are 13.)"),
    click(".modal-header .btn-close"),
]);
