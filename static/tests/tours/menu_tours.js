/** @odoo-module **/

import { assertEqual, click, find, see, seeNo, services, tour, until } from "./steps";

const aiApp = () => services().menu.getApps().find((app) => app.xmlid === "ai_gate.menu_ai_root");

/** The menus under `menu` that open something, each with its path. */
function leaves(menu, path = []) {
    return menu.childrenTree.flatMap((child) =>
        child.childrenTree.length ? leaves(child, [...path, child.name]) : [{ menu: child, path: [...path, child.name].join(" / ") }]
    );
}

const aiMenus = () => leaves(services().menu.getMenuAsTree(aiApp().id));

/** Opens a menu and a form in it, and tells the Python test which model that was. */
function visit(index) {
    return [
        see(".o_main_navbar", async () => {
            const entry = aiMenus()[index];
            if (entry) {
                await services().menu.selectMenu(entry.menu);
            }
        }),
        see(".o_main_navbar", async () => {
            const entry = aiMenus()[index];
            if (!entry) {
                return;
            }
            const { action, orm } = services();
            const { res_model: model, views } = action.currentController.action;
            if (find(".modal .o_form_view .o_field_widget")) {
                find(".modal .btn-close").click();
            } else if (views.some(([, type]) => type === "form")) {
                if (!find(".o_form_view")) {
                    const [resId] = await orm.search(model, [], { limit: 1 });
                    assertEqual(Boolean(resId), true, `there is a record to open in ${entry.path}`);
                    await action.switchView("form", { resId });
                }
                assertEqual(Boolean(find(".o_form_view .o_field_widget")), true, `the form of ${entry.path}`);
            } else {
                assertEqual(Boolean(find(".o_data_row, .o_graph_renderer")), true, `the content of ${entry.path}`);
            }
            await orm.call("res.users", "tour_cue", [entry.path]);
        }),
        seeNo(".o_error_dialog"),
    ];
}

/** More than there are menus: steps are listed before the web client knows them. */
const MAX_MENUS = 20;

tour("ai_gate_menus", () => [
    see(".o_ai_systray", () => assertEqual(aiMenus().length <= MAX_MENUS, true, "every menu gets a visit")),
    Array.from({ length: MAX_MENUS }, (_, index) => visit(index)),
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
