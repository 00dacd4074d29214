/** @odoo-module **/

import { answered, ask, click, fill, find, openContacts, openPanel, see, seeNo, seeValue, tour, waitFor } from "./steps";

tour("ai_gate_knowledge", () => [
    openPanel(),
    ask("When is stale bread taken back?"),
    answered("On Mondays"),
    see(".o_ai_sources a:contains(Tour Bakery)"),
    click(".o_ai_markdown a:contains(Tour Bakery)"),
    see(".o_form_view .o_breadcrumb:contains(Tour Bakery)"),
]);

tour("ai_gate_fill", () => [
    openContacts("form", "Tour Bakery"),
    click(".o_ai_fill"),
    see(".o_notification:contains(Queued)"),
    seeValue("[name=website] input", "https://bakery.example.com"),
]);

const RESULT = "textarea.o_ai_writing_text";

tour("ai_gate_writing", () => [
    openContacts("form", "Tour Bakery"),
    click(".o_ai_summarize"),
    see(RESULT, () => waitFor(() => find(RESULT).value === "They ask about delivery.")),
    click(".o_ai_writing_close"),
    seeNo(".modal"),

    click(".o-mail-Chatter-sendMessage"),
    click(".o_ai_write"),
    click(".o_ai_writing button[name=reply]"),
    see(RESULT, () => waitFor(() => find(RESULT).value === "On Friday." && find(".o-mail-Composer-input").value === "")),
    fill(RESULT, "On Friday, early."),
    click(".o_ai_use:enabled"),
    seeValue(".o-mail-Composer-input", "On Friday, early."),
    seeNo(".modal"),

    click(".o_notebook a[name=internal_notes]"),
    see("[name=comment]:contains(teh bread)", () => find("[name=comment] .o_ai_write_field").click()),
    click(".o_ai_writing button[name=improve]:enabled"),
    click(".o_ai_use:enabled"),
    see("[name=comment]:contains(The <b>bread</b>)"),
    click(".o_form_button_save"),
    see(".o_form_saved"),
]);

tour("ai_gate_facets", () => [
    openContacts("list", "Tour Bakery"),
    see(".o_data_row:contains(Tour Bakery East)"),
    openPanel(),
    click(".o_ai_suggestions button:first:contains(Only Ghent)"),
    see(".o_searchview_facet:contains(Ghent)"),
    see(".o_group_header:contains(1)"),
    click(".o_searchview_facet:contains(Country) .o_facet_remove"),
    see(".o_data_row:contains(Tour Bakery)"),
    seeNo(".o_data_row:contains(East)"),
    click(".o_searchview_facet:contains(Ghent) .o_facet_remove"),
    see(".o_data_row:contains(Tour Bakery East)"),
]);

tour("ai_gate_facets_of_favorite", () => [
    openContacts("list", "Tour Bakery"),
    see(".o_searchview_facet:contains(Mine by city)"),
    see(".o_group_header:contains(Ghent)"),
    openPanel(),
    ask("By country instead"),
    see(".o_group_header:contains(Belgium):contains(1)"),
    seeNo(".o_group_header:contains(Ghent)"),
    seeNo(".o_group_header:contains(France)"),
    click(".o_searchview_facet:contains(Ghent) .o_facet_remove"),
    see(".o_group_header:contains(France)"),
]);
