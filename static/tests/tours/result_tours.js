/** @odoo-module **/

import { answered, ask, assertEqual, click, cue, fill, find, INPUT, openContacts, openPanel, press, reload, see, seeNo, services, texts, tour, until } from "./steps";

tour("ai_gate_choices", () => [
    openPanel(),
    ask("Pick a town"),
    see(".o_ai_choices:contains(Which town?)"),
    reload(),
    click(".o_ai_choices button:enabled:contains(Bruges)"),
    answered("Bruges it is"),
    see(".o_ai_choices:has([aria-pressed=true]:contains(Bruges))"),
    seeNo(".o_ai_choices button:enabled"),
]);

tour("ai_gate_navigation", () => [
    openPanel(),
    ask("Open the bakery"),
    see(".o_form_view .o_breadcrumb:contains(Tour Bakery)"),
    answered("One"),
    ask("Graph them"),
    see(".o_graph_view canvas"),
    answered("Two"),
    ask("My proposals"),
    see(".o_list_view .o_breadcrumb:contains(Proposals)"),
    answered("Three"),
    click(".o_ai_run:first-child .o_ai_open"),
    fill(".o_form_view [name=city] input", "Typed"),
    see(".o_form_status_indicator_buttons:not(.invisible)"),
    ask("My proposals again"),
    answered("Four"),
    see(".o_form_view", () => assertEqual(find(".o_form_view [name=city] input").value, "Typed", "the unsaved city")),
    click(".o_form_button_cancel"),
    see(".o_form_view .o_form_saved"),
]);

tour("ai_gate_chart", () => [
    openPanel(),
    ask("Revenue by customer"),
    answered("a million"),
    see(".o_ai_chart", () => {
        assertEqual(texts(".o_ai_chart li a"), ["Tour Bakery", "Tour Dairy"], "the bars");
        assertEqual(texts(".o_ai_figure"), ["1,200.00", "300.00"], "the figures");
        assertEqual([...document.querySelectorAll(".o_ai_bar")].map((bar) => bar.style.width), ["100%", "25%"], "the lengths");
    }),
    click(".o_ai_switch"),
    see(".o_ai_result tbody tr:contains(Tour Bakery):contains(1,200.00)"),
    click(".o_ai_open"),
    see(".o_pivot_view tr:contains(Tour Bakery):contains(1,200.00)"),
    see(".o_pivot_view tr:contains(Total):contains(1,500.00)"),
    click(".o_ai_markdown a:contains(Tour Dairy)"),
    see(".o_form_view .o_breadcrumb:contains(Tour Dairy)"),
]);

tour("ai_gate_table", () => [
    openPanel(),
    ask("List the shops"),
    answered("Seven"),
    see(".o_ai_result table", () => {
        assertEqual(texts(".o_ai_result th"), ["Name", "Address Type"], "the headings");
        assertEqual(texts(".o_ai_result tbody tr").length, 5, "the first rows");
        assertEqual(texts(".o_ai_result tbody tr:first-child td"), ["Tour Shop <b>0</b>", "Contact"], "a row");
    }),
    click(".o_ai_more"),
    click(".o_ai_result a:contains(Tour Shop <b>6)"),
    see(".o_form_view .o_breadcrumb:contains(Tour Shop <b>6)"),
    click(".o_ai_open"),
    see(".o_list_view .o_pager_limit:contains(7)"),
    click(".o_data_row:nth-child(2) .o_list_record_selector input"),
    see(".o_ai_chip:contains(1 selected)"),
    click(".o_ai_new"),
    click(".o_ai_suggestions button:contains(Summarize the selected records)"),
    answered("A shop"),
]);

tour("ai_gate_memory", () => [
    openPanel(),
    ask("Remember my tea"),
    see(".o_ai_step:contains(Remember):contains(Takes green tea)"),
    answered("Noted"),
    click(".o_ai_new"),
    ask("What do I drink?"),
    answered("Green tea"),
    see(".o_ai_panel", () => services().action.doAction("ai_gate.action_ai_memory")),
    click(".o_data_row:contains(Takes green tea) .o_list_record_selector input"),
    click(".o_cp_action_menus button:contains(Actions)"),
    click(".dropdown-item:contains(Delete)"),
    click(".modal-footer .btn-primary"),
    see(".o_view_nocontent:contains(remembers nothing)"),
]);

tour("ai_gate_manage", () => [
    openContacts("list", "Tour"),
    see(".o_list_view", () => void services().command.openMainPalette()),
    fill(".o_command_palette_search input", "zq question"),
    click(".o_command:contains(Ask the assistant: zq question)"),
    answered("First try"),
    see(".o_ai_copy", () => {
        navigator.clipboard.writeText = async (text) => (window.aiGateCopied = text);
    }),
    click(".o_ai_copy"),
    until(() => window.aiGateCopied === "**First** try"),
    click(".o_ai_retry:enabled"),
    answered("Second try"),
    click(".o_ai_past"),
    click(".o_ai_rename"),
    fill(".o_ai_history input", "Renamed"),
    press(".o_ai_history input", "Enter"),
    see(".o_ai_conversation:contains(Renamed)"),
    cue(),
    click(".o_ai_delete"),
    click(".modal-footer .btn-primary"),
    see(".o_ai_history:contains(No conversations yet)"),
    click(".o_ai_past"),
    see(".o_ai_welcome"),
    press(INPUT, "Escape"),
    seeNo(".o_ai_panel"),
    press("body", "G", { altKey: true, shiftKey: true, code: "KeyG" }),
    see(".o_ai_panel"),
]);

tour("ai_gate_phone", () => [
    openPanel(),
    ask("List them"),
    answered("Here"),
    see(".o_ai_result table", () => {
        assertEqual(find(".o_ai_panel").offsetWidth, document.documentElement.clientWidth, "the panel's width");
        assertEqual(find(".o_ai_thread").scrollWidth, find(".o_ai_thread").clientWidth, "the width of what it holds");
    }),
    click(".o_ai_result a:contains(Tour Bakery)"),
    see(".o_form_view"),
    seeNo(".o_ai_panel"),
]);
