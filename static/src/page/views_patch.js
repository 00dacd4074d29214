/** @odoo-module **/

import { onWillUnmount, useComponent, useEffect } from "@odoo/owl";
import { useBus } from "@web/core/utils/hooks";
import { patch } from "@web/core/utils/patch";
import { WithSearch } from "@web/search/with_search/with_search";
import { FormController } from "@web/views/form/form_controller";
import { ListController } from "@web/views/list/list_controller";
import { addFacets } from "./facets";
import { reloadForm } from "./reload_form";

/** The page service, for a view that is the page. Odoo's own unit tests mount views without it. */
function usePage() {
    const { env } = useComponent();
    return env.inDialog ? undefined : env.services.ai_gate_page;
}

patch(FormController.prototype, {
    setup() {
        super.setup(...arguments);
        const page = usePage();
        if (!page) {
            return;
        }
        useBus(page.bus, "written", ({ detail }) => reloadForm(this.env, this.model, detail));
        useEffect(
            (resId, name) => {
                page.set("record", resId ? { model: this.props.resModel, resId, name } : null);
            },
            () => [this.model.root.resId, this.model.root.data.display_name]
        );
        onWillUnmount(() => page.set("record", null));
    },
});

patch(ListController.prototype, {
    setup() {
        super.setup(...arguments);
        const page = usePage();
        if (!page) {
            return;
        }
        useBus(page.bus, "written", () => {
            if (this.model.useSampleModel) {
                this.env.searchModel.search();
            } else if (!this.model.root.editedRecord) {
                // Unlike a new search, this stays on the same page of the list.
                this.model.load();
            }
        });
        const selection = () => {
            const { selection, isDomainSelected } = this.model.root;
            return JSON.stringify({ ids: selection.map(({ resId }) => resId), all: Boolean(isDomainSelected) });
        };
        useEffect(
            (text) => void (page.selection = JSON.parse(text)),
            () => [selection()]
        );
        onWillUnmount(() => (page.selection = null));
    },
});

// Kanban, pivot, graph, calendar and any other view reload by searching again.
patch(WithSearch.prototype, {
    setup() {
        super.setup(...arguments);
        const page = usePage();
        if (!page) {
            return;
        }
        useBus(page.bus, "written", () => {
            const editing = ".o_form_view, .o_list_view, .o_kanban_quick_create";
            if (!document.querySelector(`.o_action_manager :is(${editing})`)) {
                this.searchModel.search();
            }
        });
        const { viewType, getDisplayName } = this.env.config;
        if (viewType && viewType !== "form") {
            useEffect(
                (domain) => {
                    page.set("list", { model: this.props.resModel, name: getDisplayName(), domain: JSON.parse(domain) });
                },
                () => [JSON.stringify(this.searchModel.domain)]
            );
            useBus(page.bus, "search", ({ detail }) => addFacets(this.searchModel, detail));
            onWillUnmount(() => page.set("list", null));
        }
    },
});
