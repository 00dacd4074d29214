/** @odoo-module **/

// Everything in the front end that differs between Odoo 17, 18 and 19.

import { session } from "@web/session";

const series = session.server_version_info?.[0];

/** The user is a service in 17 and a module since 18; importing a missing module would fail. */
export function userId(env) {
    return (odoo.loader.modules.get("@web/core/user")?.user ?? env.services.user).userId;
}

/**
 * Without `test`, 17 offers a tour to users as onboarding. 17 and 18 look for a step only once the page has
 * been still for `checkDelay`, which must be shorter than the chat's polling. Each refuses what it does not know.
 */
export const TEST_TOUR = { 17: { test: true, checkDelay: 100 }, 18: { checkDelay: 100 } }[series] ?? {};

/** For a tour's step that leaves the page. 18 notices that by itself, and refuses to be told. */
export const UNLOADING_STEP = series === 18 ? {} : { expectUnloadPage: true };

/** In 19 each option of an AutoComplete has its own `onSelect`. Earlier ones want one for all, as a prop that 19 refuses. */
export const AUTOCOMPLETE_PROPS = series < 19 ? { onSelect: (option) => option.onSelect() } : {};

/** Where a composer keeps what is typed. */
export const COMPOSER_TEXT = { 17: "textInputContent", 18: "text" }[series] ?? "composerText";
