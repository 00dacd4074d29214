/** @odoo-module **/

import { assertEqual, click, find, see, seeNo, services, tour, until, waitFor } from "./steps";

const aiApp = () => services().menu.getApps().find((app) => app.xmlid === "ai_gate.menu_ai_root");

/** The menus under `menu` that open something, each with its path. */
function leaves(menu, path = []) {
    return menu.childrenTree.flatMap((child) =>
        child.childrenTree.length ? leaves(child, [...path, child.name]) : [{ menu: child, path: [...path, child.name].join(" / ") }]
    );
}

const aiMenus = () => leaves(services().menu.getMenuAsTree(aiApp().id));

/** Opens a menu and, where it has one, a form. */
async function visit({ menu, path }) {
    const { action, orm } = services();
    const shown = (selector) => waitFor(() => find(selector), `${selector} in ${path}`);
    const before = action.currentController.jsId;
    await services().menu.selectMenu(menu);
    const { res_model: model, views } = action.currentController.action;
    if (action.currentController.jsId === before) {
        await shown(".modal .o_form_view .o_field_widget");
        find(".modal .btn-close").click();
        await waitFor(() => !find(".modal"));
    } else if (!views.some(([, type]) => type === "form")) {
        await shown(".o_data_row, .o_graph_renderer canvas");
    } else {
        if (views[0][1] !== "form") {
            const hasCards = services().ui.isSmall && views.some(([, type]) => type === "kanban");
            await shown(hasCards ? ".o_kanban_record:not(.o_kanban_ghost)" : ".o_data_row");
            const [resId] = await orm.search(model, [], { limit: 1 });
            await action.switchView("form", { resId });
        }
        await shown(".o_form_view .o_field_widget");
    }
    await orm.call("res.users", "tour_cue", [path]);
}

/** More than there are menus: steps are listed before the web client knows them. */
const MAX_MENUS = 40;

tour("ai_gate_menus", () => [
    see(".o_action_manager > *", () => assertEqual(aiMenus().length <= MAX_MENUS, true, "every menu gets a visit")),
    Array.from({ length: MAX_MENUS }, (_, index) => [
        see(".o_main_navbar", async () => {
            if (aiMenus()[index]) {
                await visit(aiMenus()[index]);
            }
        }),
        seeNo(".o_error_dialog"),
    ]),
]);

tour("ai_gate_proposal_form", () => [
    see(".o_ai_systray", () => services().menu.selectMenu(aiMenus().find(({ path }) => path === "Proposals").menu)),
    click(".o_data_row .o_data_cell"),
    see(".o_form_view .o_ai_preview [data-field=city]:has(del:contains(Ghent)):has(ins:contains(Bruges))"),
    seeNo(".o_ai_confirm"),
    click(".o_form_view button[name=action_confirm]"),
    seeNo(".o_form_view button[name=action_confirm]"),
]);

tour("ai_gate_outsider", () => [
    until(() => find(".o_menu_systray .o_user_menu")),
    see(".o_main_navbar", () => assertEqual(aiApp(), undefined, "the AI app")),
    seeNo(".o_ai_systray"),
]);
