/** @odoo-module **/

// Everything in the front end that differs between Odoo 17 and Odoo 19.

/** The user is a service in 17 and a module in 19; importing a missing module would fail. */
export function userId(env) {
    return (odoo.loader.modules.get("@web/core/user")?.user ?? env.services.user).userId;
}
