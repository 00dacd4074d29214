/** @odoo-module **/

import { answered, ask, assertEqual, card, click, cue, fill, loseNextAnswer, openContacts, openPanel, reload, see, seeNo, texts, tour, until } from "./steps";

const conversations = (count) => until(() => texts(".o_ai_conversation").length === count);
const inNewConversation = (text) => [click(".o_ai_new"), see(".o_ai_welcome"), ask(text), answered("There")];

tour("ai_gate_history", () => [
    openPanel(),
    click(".o_ai_past"),
    conversations(50),
    click(".o_ai_older"),
    conversations(56),
    seeNo(".o_ai_older"),
    fill(".o_ai_search input", "nothing like it"),
    conversations(0),
    fill(".o_ai_search input", "LILLE yeast"),
    conversations(1),
    click(".o_ai_conversation:contains(The oldest question)"),
    answered("Lille"),
]);

tour("ai_gate_moving_on", () => [
    openContacts("form", "Tour Bakery"),
    openPanel(),
    see(".o_ai_chip:contains(Tour Bakery)"),
    ask("Move this one"),
    see(".o_ai_failed"),
    openContacts("list", "Azure"),
    see(".o_ai_chip:contains(Contacts)"),
    click(".o_ai_failed button:enabled"),
    see(card("pending")),
    cue(),
    loseNextAnswer("action_confirm"),
    click(".o_ai_confirm:enabled"),
    see(".o_ai_error:contains(cannot be reached)", () => window.dispatchEvent(new Event("online"))),
    seeNo(".o_ai_error"),
    answered("It has changed"),
    click(".o_ai_refresh:enabled"),
    see(`${card("pending")} del:contains(Antwerp)`),
    ask("No, leave it"),
    answered("As you wish"),
    see(card("expired")),
    seeNo(".o_ai_confirm"),
]);

const topTwo = () =>
    see(".o_list_view .o_data_row", () => assertEqual(texts(".o_data_row [name=name]"), ["Tour Deal 13", "Tour Deal 12"], "the list"));

tour("ai_gate_figures", () => [
    openPanel(),
    ask("The top two"),
    answered("There"),
    see(".o_ai_result table", () =>
        assertEqual(texts(".o_ai_result tbody tr:first-child td"), ["Tour Deal 13", "2026", "Tour Rye, Tour Spelt"], "a row")
    ),
    click(".o_ai_open"),
    topTwo(),
    see(".o_list_view", () => document.body.classList.add("o_before_reload")),
    reload(),
    see("body:not(.o_before_reload) .o_ai_panel"),
    topTwo(),
    click(".o_ai_open_all:contains(14)"),
    see(".o_list_view .o_pager_limit:contains(14)"),

    inNewConversation("By deal"),
    click(".o_ai_more:contains(14)"),
    until(() => texts(".o_ai_figure").length === 14),
    see(".o_ai_figure:contains(1,013.00)"),
    click(".o_ai_measures button:contains(Color)"),
    see(".o_ai_figure:contains(2026)"),

    inNewConversation("In yen"),
    see(".o_ai_result table", () => assertEqual(texts(".o_ai_result td.text-end"), ["0"], "an amount in yen")),

    inNewConversation("A secret"),
    see(".o_ai_step[data-status=refused] .o_ai_step_reason:contains(ir.config_parameter)"),
]);
