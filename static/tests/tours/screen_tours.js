/** @odoo-module **/

import { click, cue, fill, find, openAction, openContacts, openPanel, see, seeNo, tour } from "./steps";

const input = (name) => `.o_form_view [name=${name}] input`;

/** Types into a field, and leaves it. */
const enter = (name, valueOf) =>
    see(input(name), () => {
        find(input(name)).value = valueOf(find(input(name)).value);
        for (const type of ["input", "change"]) {
            find(input(name)).dispatchEvent(new Event(type, { bubbles: true }));
        }
    });

tour("ai_gate_provider", () => [
    openAction("action_ai_provider"),
    click(".o_data_cell:contains(Scripted)"),
    enter("base_url", (address) => `${address}/elsewhere`),
    see(".modal-title:contains(The stored key will be erased)"),
    click(".modal-footer .btn-primary"),
    seeNo(".modal"),
    enter("api_key", () => "new-key"),
    // With a new key typed in, there is no warning.
    enter("base_url", (address) => address.replace("elsewhere", "moved")),
    fill(input("model"), "big"),
    see(".o-autocomplete--dropdown-menu:contains(big-model-preview):not(:contains(m1))"),
    seeNo(".modal"),
    click(".o-autocomplete--dropdown-item:first-child a"),
    click(".o_form_button_save"),
    see(".o_form_saved"),
]);

tour("ai_gate_stop_all", () => [
    cue(),
    openAction("action_ai_pending_write"),
    see(".o_ai_stop_banner:contains(Stop All AI is on)"),
    openPanel(),
    see(".o_ai_problem:contains(AI is stopped)"),
    cue(),
    openAction("action_ai_memory"),
    seeNo(".o_ai_stop_banner"),
    seeNo(".o_ai_problem"),
]);

tour("ai_gate_customized", () => [
    openContacts("kanban", "Tour Bakery"),
    see(".o_kanban_record:contains(No. <b>1</b>):contains(TB-7):contains(Color Index)"),
    seeNo(".o_kanban_record:contains(shop@example.com)"),
    openContacts("form", "Tour Bakery"),
    see("[name=child_ids] .o_kanban_record:contains(Baker):contains(TB-8)"),
]);
