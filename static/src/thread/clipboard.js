/** @odoo-module **/

import { browser } from "@web/core/browser/browser";

export async function copyText(text) {
    try {
        await browser.navigator.clipboard.writeText(text);
    } catch {
        // A plain http host has no clipboard API.
        const copy = (ev) => {
            ev.clipboardData.setData("text/plain", text);
            ev.preventDefault();
        };
        document.addEventListener("copy", copy);
        document.execCommand("copy");
        document.removeEventListener("copy", copy);
    }
}
