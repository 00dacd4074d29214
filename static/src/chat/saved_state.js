/** @odoo-module **/

import { reactive } from "@odoo/owl";
import { browser } from "@web/core/browser/browser";

/**
 * A reactive object that outlives a reload. It belongs to one browser tab, so that two tabs do not
 * overwrite each other's text and nothing stays behind on a shared computer.
 */
export function savedState(key, defaults) {
    const state = reactive({ ...defaults, ...read(key) }, save);
    function save() {
        // Reading every property is also what subscribes to the next change.
        const text = JSON.stringify(state);
        try {
            browser.sessionStorage.setItem(key, text);
        } catch {
            // Storage is full or disabled: the chat still works until the next reload.
        }
    }
    save();
    return state;
}

function read(key) {
    try {
        return JSON.parse(browser.sessionStorage.getItem(key));
    } catch {
        return null;
    }
}
