/** @odoo-module **/

import { answered, ask, assertEqual, click, cue, fill, find, INPUT, loseNextAnswer, openContacts, openPanel, press, reload, see, seeNo, seeValue, services, tour, until } from "./steps";

const SUMMARY = ".o_ai_step > button";

tour("ai_gate_ask", () => [
    openPanel(),
    seeNo(".o_ai_agents"),
    ask("Where is Tour Bakery?"),
    answered("Ghent"),
    see(".o_ai_markdown strong:contains(Ghent)"),
    seeNo(".o_ai_step_details"),
    see(`.o_ai_step[data-status=ok]:contains(Search):contains(Contact):contains(1 record)`),
    click(`.o_ai_step[data-status=ok] > button`),
    see(".o_ai_step_details pre:contains(Ghent)"),
    click(`.o_ai_step[data-status=refused] > button:contains(Refused)`),
    see(".o_ai_step_details:contains(Why it was refused):contains(ir.config_parameter)"),
    click(".o_ai_new"),
    seeNo(SUMMARY),
    ask("Something else"),
    answered("Another answer"),
    click(".o_ai_past"),
    see(".o_ai_history button[aria-current]:contains(Something else)"),
    click(".o_ai_history button:contains(Where is Tour Bakery)"),
    answered("Ghent"),
    seeNo(".o_ai_question:contains(Something else)"),
]);

tour("ai_gate_keyboard", () => [
    see(".o_ai_systray"),
    press("body", "g", { altKey: true, shiftKey: true }),
    until(() => document.activeElement === find(INPUT)),
    fill(INPUT, "One"),
    press(INPUT, "Enter", { shiftKey: true }),
    press(INPUT, "Enter", { isComposing: true }),
    fill(INPUT, "One\nTwo"),
    press(INPUT, "Enter"),
    answered("Three"),
    see(".o_ai_thread > [role=status]:contains(Three)"),
    press(INPUT, "Escape"),
    seeNo(".o_ai_panel"),
    until(() => document.activeElement === find(".o_ai_systray")),
]);

tour("ai_gate_agent", () => [
    openPanel(),
    click(".o_ai_agents button:contains(Tour Poet)"),
    see(".o_ai_agents button[aria-pressed=true]:contains(Tour Poet)"),
    ask("Hello"),
    answered("Roses"),
    see(".o_ai_agent:contains(Tour Poet)"),
]);

tour("ai_gate_page", () => [
    openContacts("form", "Tour Bakery"),
    see(".o_form_view.o_xxl_form_view"),
    openPanel(),
    see(".o_ai_chip:contains(Tour Bakery)"),
    // There is no longer room for the chatter beside the form, so it goes below.
    see(".o_form_view:not(.o_xxl_form_view) .o-mail-Chatter", () => {
        const [page, panel] = [".o_action_manager", ".o_ai_panel"].map((part) => find(part).getBoundingClientRect());
        assertEqual(Math.round(page.right), Math.round(panel.left), "the page ends where the panel starts");
    }),
    ask("With"),
    answered("First"),
    click(".o_ai_chip button"),
    see(".o_ai_share"),
    ask("Without"),
    answered("Second"),
    click(".o_ai_share"),
    see(".o_ai_chip"),
    openContacts("list", "Tour Bakery"),
    see(".o_ai_chip:contains(Contacts)"),
    openContacts("form", "Tour Bakery"),
    see(".o_ai_chip:contains(Tour Bakery)"),
    click(".o_ai_close"),
    see(".o_form_view.o_xxl_form_view"),
]);

tour("ai_gate_stream", () => [
    openPanel(),
    ask("Go on"),
    see(".o_ai_draft strong:contains(half way)"),
    cue(),
    answered("half way"),
    seeNo(".o_ai_draft"),
]);

tour("ai_gate_stop", () => [
    openPanel(),
    ask("Tell a long story"),
    see(".o_ai_draft:contains(Once upon)"),
    fill(INPUT, "Too early"),
    press(INPUT, "Enter"),
    click(".o_ai_stop"),
    see(".o_ai_run[data-state=cancelled] .o_ai_stopped"),
    seeValue(INPUT, "Too early"),
    ask("A short one"),
    answered("The end"),
]);

tour("ai_gate_reload", () => [
    openPanel(),
    ask("Take your time"),
    see(".o_ai_draft:contains(Thinking it over)"),
    fill(INPUT, "Half a thought"),
    see(".o_ai_panel", () => find(".o_ai_panel").classList.add("o_before_reload")),
    reload(),
    see(".o_ai_panel:not(.o_before_reload) .o_ai_question:contains(Take your time)"),
    see(".o_ai_draft:contains(Thinking it over)"),
    seeValue(INPUT, "Half a thought"),
    cue(),
    answered("Thinking it over"),
]);

tour("ai_gate_errors", () => [
    openPanel(),
    fill(INPUT, "long ".repeat(50000)),
    click(".o_ai_send:enabled"),
    see(".o_ai_error:contains(Not sent)"),
    seeValue(INPUT, "long ".repeat(50000)),
    ask("First try"),
    seeNo(".o_ai_error"),
    click(".o_ai_run[data-state=failed] .o_ai_failed button:enabled"),
    answered("Second time lucky"),
    loseNextAnswer("send"),
    fill(INPUT, "Only once"),
    click(".o_ai_send:enabled"),
    see(".o_ai_error:contains(cannot be reached)"),
    seeValue(INPUT, "Only once"),
    ask("Only once"),
    answered("Heard once"),
]);

tour("ai_gate_no_provider_user", () => [
    openPanel(),
    see(".o_ai_problem:contains(needs a model)"),
    seeNo(".o_ai_fix"),
    fill(INPUT, "Anyone there?"),
    see(".o_ai_composer:has(.o_ai_send:disabled)"),
    cue(),
    click(".o_ai_check"),
    click(".o_ai_send:enabled"),
    answered("Here now"),
]);

tour("ai_gate_notice", () => [
    openPanel(),
    see(".o_ai_notice:contains(Starting up)"),
    cue(),
    see(".o_ai_notice:contains(Ready now)"),
]);

tour("ai_gate_no_provider_admin", () => [
    openPanel(),
    click(".o_ai_fix"),
    until(() => services().action.currentController.action.res_model === "ai.provider"),
]);

tour("ai_gate_hostile", () => [
    openContacts("form", "Tour Trap"),
    openPanel(),
    ask("<img src=x onerror='window.aiGateRan=1'>"),
    click(".o_ai_step > button"),
    see(".o_ai_step_details:contains(<img)"),
    see(".o_ai_card ins:contains(<img)"),
    click(".o_ai_reject"),
    answered("The last line"),
    see(".o_ai_markdown:contains(<script>)"),
    // An image of the tour's own shows that the test would have seen one of the panel's.
    see(".o_ai_markdown a", async () => {
        const image = Object.assign(new Image(), { src: new URL("/control", find(".o_ai_markdown a").href) });
        await new Promise((resolve) => (image.onerror = resolve));
    }),
    see(".o_ai_panel", () => {
        assertEqual(window.aiGateRan, undefined, "nothing ran");
        assertEqual(find(".o_ai_panel :is(img, script, iframe, style, link, object, video, form)"), null, "nothing is embedded");
        const protocols = [...document.querySelectorAll(".o_ai_markdown a")].map((link) => link.protocol);
        assertEqual([...new Set(protocols)], ["http:"], "the links");
        assertEqual(find("meta[http-equiv=x-dns-prefetch-control]").content, "off", "looking up hosts");
    }),
]);
