/** @odoo-module **/

import { TEST_TOUR, UNLOADING_STEP } from "@ai_gate/compat";
import { browser } from "@web/core/browser/browser";
import { registry } from "@web/core/registry";

/** Runs share the test's one database cursor with the browser, which is slow on a busy machine. */
const timeout = 30000;

/** Odoo 18 saves the open form as the browser closes. That request could arrive during the next test, and break it. */
const disconnect = () =>
    see("body", () => {
        XMLHttpRequest.prototype.send = navigator.sendBeacon = () => true;
    });

export function tour(name, steps) {
    registry.category("web_tour.tours").add(name, { ...TEST_TOUR, steps: () => [steps(), disconnect()].flat(Infinity) });
}

export const services = () => odoo.__WOWL_DEBUG__.root.env.services;
export const find = (selector) => document.querySelector(selector);
export const texts = (selector) => [...document.querySelectorAll(selector)].map((el) => el.textContent.trim());

export function assertEqual(actual, expected, what) {
    if (JSON.stringify(actual) !== JSON.stringify(expected)) {
        throw new Error(`${what}: expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`);
    }
}

export const see = (trigger, run = () => {}) => ({ trigger, run, timeout });
export const seeNo = (selector) => see(`body:not(:has(${selector}))`);
export const click = (trigger) => ({ trigger, run: "click", timeout });

export async function waitFor(condition, what = condition) {
    const deadline = Date.now() + timeout / 2;
    while (!condition()) {
        if (Date.now() > deadline) {
            throw new Error(`Never true: ${what}`);
        }
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}

/** Waits for what no selector can say. */
export const until = (condition) => see("body", () => waitFor(condition));

export const seeValue = (selector, value) => ({
    ...until(() => find(selector)?.value === value),
    content: `${selector} holds "${value}"`,
});

export const fill = (selector, value) =>
    see(selector, () => {
        find(selector).value = value;
        find(selector).dispatchEvent(new InputEvent("input", { bubbles: true }));
    });

/** As `fill`, for a field that Odoo reads when it is left. */
export const enter = (selector, value) => [
    fill(selector, value),
    see(selector, () => find(selector).dispatchEvent(new Event("change", { bubbles: true }))),
];

export const press = (selector, key, modifiers = {}) =>
    see(selector, () => {
        const options = { key, bubbles: true, cancelable: true, ...modifiers };
        find(selector).dispatchEvent(new KeyboardEvent("keydown", options));
    });

/** Runs the Python test's next cue. */
export const cue = () =>
    see("body", async () => {
        await services().orm.call("res.users", "tour_cue", []);
    });

/** The next call of this method reaches the server, but its answer never comes back. */
export const loseNextAnswer = (method) =>
    see("body", () => {
        const { XMLHttpRequest } = browser;
        browser.XMLHttpRequest = class extends XMLHttpRequest {
            open(verb, url) {
                super.open(verb, url);
                this.lost = url.endsWith(`/${method}`);
            }
            constructor() {
                super();
                this.addEventListener("load", (ev) => {
                    if (this.lost) {
                        browser.XMLHttpRequest = XMLHttpRequest;
                        ev.stopImmediatePropagation();
                        this.dispatchEvent(new ProgressEvent("error"));
                    }
                });
            }
        };
    });

export const reload = () => ({ ...see("body", () => window.location.reload()), ...UNLOADING_STEP });

export const INPUT = "#o_ai_input";
export const openPanel = () => [click(".o_ai_systray"), see(".o_ai_panel")];
export const ask = (text) => [fill(INPUT, text), click(".o_ai_send:enabled"), seeValue(INPUT, "")];
export const answered = (text) => see(`.o_ai_run[data-state=done] .o_ai_markdown:contains(${text})`);
export const card = (state) => `.o_ai_card[data-state=${state}]`;

export const openAction = (action) => see(".o_ai_systray", () => services().action.doAction(`ai_gate.${action}`, { clearBreadcrumbs: true }));

export const openContacts = (viewType, name) =>
    see(".o_action_manager > *", async () => {
        const { action, orm } = services();
        const domain = [["name", "like", name]];
        const [id] = await orm.search("res.partner", domain);
        const target = viewType === "form" ? { res_id: id } : { domain };
        await action.doAction({
            type: "ir.actions.act_window",
            name: "Contacts",
            res_model: "res.partner",
            views: [[false, viewType]],
            ...target,
        });
    });
