/** @odoo-module **/

import { _t } from "@web/core/l10n/translation";

/** Whether the server answered that a record is gone, or is not this user's. */
export function isGone(error) {
    return ["odoo.exceptions.MissingError", "odoo.exceptions.AccessError"].includes(error.data?.name);
}

export const unreachable = () => _t("The server cannot be reached. Check your connection and try again.");

/** A sentence for the user on a failed request. */
export function explain(error) {
    const name = error.data?.name;
    if (!name) {
        return unreachable();
    }
    if (name.endsWith("SessionExpiredException")) {
        return _t("Your session has expired. Reload the page to log in again.");
    }
    return name.startsWith("odoo.exceptions.")
        ? error.data.message
        : _t("The server failed: %s", error.data.message);
}
