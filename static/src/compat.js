/** @odoo-module **/

// Everything in the front end that differs between Odoo 17 and Odoo 19.

import { session } from "@web/session";

/** The user is a service in 17 and a module in 19; importing a missing module would fail. */
export function userId(env) {
    return (odoo.loader.modules.get("@web/core/user")?.user ?? env.services.user).userId;
}

/**
 * Without `test`, 17 offers a tour to users as onboarding. It looks for a step only once the page has
 * been still for `checkDelay`, which must be shorter than the chat's polling. 19 refuses both.
 */
export const TEST_TOUR = session.server_version_info?.[0] === 17 ? { test: true, checkDelay: 100 } : {};

/** In 19 each option of an AutoComplete has its own `onSelect`. 17 wants one for all, as a prop that 19 refuses. */
export const AUTOCOMPLETE_PROPS =
    session.server_version_info?.[0] === 17 ? { onSelect: (option) => option.onSelect() } : {};

/** Where a composer keeps what is typed. */
export const COMPOSER_TEXT = session.server_version_info?.[0] === 17 ? "textInputContent" : "composerText";
