/** @odoo-module **/

import { card, click, openAction, see, seeNo, tour } from "./steps";

const press = (name) => click(`.o_form_view button[name=${name}]`);

tour("ai_gate_agent_account", () => [
    openAction("action_ai_agent"),
    click(".o_data_cell:contains(Tour Sorter)"),
    click(".o_form_view button:contains(Give It Its Own User)"),
    click(".modal-footer button[name=action_create]"),
    seeNo(".modal"),
    click(".o_notebook a[name=channels]"),
    see(".o_notebook .alert-warning:contains(The audience sees what the agent sees)"),
]);

tour("ai_gate_supervise", () => [
    openAction("action_ai_task"),
    click(".o_data_cell:contains(Tidy up)"),
    press("action_run_now"),
    see(".o_ai_progress [data-state=failed]:contains(1 failed)"),
    press("action_retry_failed"),
    see(".o_ai_progress [data-state=waiting]"),
    click(".o_form_view button:contains(Work Items)"),
    click(".o_data_cell:contains(Tour Bakery)"),
    click(".o_form_view [name=run_id] a"),
    click(`${card("pending")} .o_ai_confirm`),
    see(".o_ai_run[data-state=running] .o_ai_draft:contains(It is now in)"),
    press("action_cancel"),
    see(".o_ai_run[data-state=cancelled]"),
]);
