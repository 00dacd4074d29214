/** @odoo-module **/

import { answered, ask, assertEqual, card, click, cue, fill, find, openContacts, openPanel, reload, see, seeNo, seeValue, tour } from "./steps";

const field = (name) => `.o_form_view .o_field_widget[name=${name}] input`;
const proposeBruges = () => [
    openPanel(),
    ask("Move it to Bruges"),
    see(`${card("pending")} [data-field=city]:has(del:contains(Ghent)):has(ins:contains(Bruges))`),
];

tour("ai_gate_confirm", () => [
    openContacts("form", "Tour Bakery"),
    proposeBruges(),
    cue(),
    seeValue(field("city"), "Ghent"),
    click(".o_ai_confirm"),
    see(card("applied")),
    answered("Moved"),
    seeNo(".o_ai_confirm"),
    seeValue(field("city"), "Bruges"),
]);

tour("ai_gate_unsaved", () => [
    openContacts("form", "Tour Bakery"),
    fill(field("street"), "Mill Lane 1"),
    fill(field("zip"), "1111"),
    proposeBruges(),
    click(".o_ai_confirm"),
    answered("Moved"),
    seeValue(field("city"), "Bruges"),
    see(".o_notification:contains(unsaved edit):contains(Zip)"),
    seeValue(field("street"), "Mill Lane 1"),
    seeValue(field("zip"), "1111"),
    cue(),
    click(".o_form_button_save"),
    see(".o_form_saved"),
]);

tour("ai_gate_reject", () => [
    proposeBruges(),
    click(".o_ai_close"),
    see(".o_ai_systray .badge:contains(1)", () => document.body.classList.add("o_before_reload")),
    reload(),
    see("body:not(.o_before_reload) .o_ai_systray .badge:contains(1)"),
    openPanel(),
    click(".o_ai_reject"),
    see(card("rejected")),
    answered("Left as it was"),
    seeNo(".o_ai_confirm"),
]);

tour("ai_gate_stale", () => [
    proposeBruges(),
    cue(),
    click(".o_ai_confirm"),
    see(`${card("stale")} .o_ai_card_message`),
    cue(),
    click(".o_ai_refresh:enabled"),
    see(`${card("pending")} del:contains(Antwerp)`),
    seeNo(card("stale")),
    click(".o_ai_confirm:enabled"),
    see(card("applied")),
]);

tour("ai_gate_confirm_all", () => [
    openContacts("kanban", "Tour "),
    see(".o_kanban_record:contains(Ghent)"),
    proposeBruges(),
    see(`${card("pending")} ins:contains(Tour Dairy)`),
    click(".o_ai_confirm_all:contains(2)"),
    answered("Both done"),
    seeNo(card("pending")),
    see(".o_kanban_record:contains(Bruges)"),
    see(".o_kanban_record:contains(Tour Dairy)"),
]);

tour("ai_gate_many", () => [
    openContacts("list", "Tour Shop"),
    openPanel(),
    ask("Move them all"),
    see(".o_ai_summary:contains(200 records) [data-field=city]:contains(various):has(ins:contains(Bruges))"),
    seeNo(".o_ai_many"),
    click(".o_ai_unfold"),
    see(".o_ai_many .o_ai_record:contains(Tour Shop 199) del:contains(Town 199)", () =>
        assertEqual(document.querySelectorAll(".o_ai_many .o_ai_record").length, 200, "records shown")
    ),
    click(".o_ai_confirm"),
    see(".o_list_view .o_data_row:contains(555-0100)"),
    answered("All moved"),
    click(".o_ai_many a:contains(Tour Shop 007)"),
    see(".o_ai_chip:contains(Tour Shop 007)"),
]);

tour("ai_gate_delete", () => [
    openContacts("list", "Tour "),
    openContacts("form", "Tour Bakery"),
    openPanel(),
    ask("Delete it"),
    see(`${card("pending")} .o_ai_record:contains(Delete) a:contains(Tour Bakery)`),
    click(".o_ai_confirm"),
    see(".o_notification:contains(no longer exists)"),
    see(".o_list_view"),
    answered("Gone"),
    seeNo(".o_ai_record a"),
]);

const rowsAre = (count) => () => assertEqual(document.querySelectorAll(".o_ai_rows tbody tr").length, count, "rows shown");

tour("ai_gate_batch", () => [
    openPanel(),
    ask("Move each to its port"),
    see(`${card("pending")} .o_ai_batch:contains(50 records) thead:contains(City)`, rowsAre(6)),
    see(".o_ai_rows tr:contains(Tour Shop 001) [data-field=website] .o_ai_wanted:contains(example.com)"),
    click(".o_ai_batch .o_ai_unfold"),
    see(".o_ai_rows tr:contains(Tour Shop 049):has(del:contains(Town 49))", rowsAre(50)),
    see(".o_ai_rows", () => {
        assertEqual(find(".o_ai_rows ins").textContent, "<b>Port</b> 0", "a value with markup");
        assertEqual(find(".o_ai_card").scrollWidth, find(".o_ai_card").clientWidth, "the width of the card");
    }),
    click(".o_ai_confirm"),
    answered("All moved"),
    cue(),
    click(".o_ai_undo:enabled"),
    see(`${card("undone")} .o_ai_rows`),
]);

tour("ai_gate_folded", () => [
    proposeBruges(),
    see(".o_ai_effects:contains(1 more record):contains(Lead)"),
    seeNo(".o_ai_effects .o_ai_record"),
    click(".o_ai_unfold_effects"),
    see(".o_ai_effects .o_ai_record:contains(Tour Loaves) ins:contains(555-0100)"),
]);
