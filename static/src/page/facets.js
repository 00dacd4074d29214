/** @odoo-module **/

import { Domain } from "@web/core/domain";

/**
 * Adds filters to a view's search bar, and puts a grouping in place of the one that it has. Each is a facet that the
 * user can remove.
 *
 * @param {Object} searchModel
 * @param {{domain: Array, groupBy: string[]}} search
 */
export async function addFacets(searchModel, { domain, groupBy }) {
    if (domain.length) {
        await searchModel.splitAndAddDomain(new Domain(domain).toString());
    }
    const groups = groupBy.map((spec) => spec.split(":")).filter(([name]) => name in searchModel.searchViewFields);
    if (groups.length) {
        await takeApartFavorite(searchModel);
        searchModel.facets.filter(({ type }) => type === "groupBy").forEach(({ groupId }) => searchModel.deactivateGroup(groupId));
        groups.forEach(([name, interval]) => searchModel.createNewGroupBy(name, { interval, invisible: true }));
    }
}

/** A favorite is one facet for its filters and its grouping. As when its filter is edited, they become several. */
async function takeApartFavorite(searchModel) {
    const [favorite] = searchModel.getSearchItems(({ type }) => type === "favorite").filter(({ isActive }) => isActive);
    if (!favorite?.groupBys.length) {
        return;
    }
    if (favorite.domain === "[]") {
        searchModel.deactivateGroup(favorite.groupId);
    } else {
        await searchModel.splitAndAddDomain(favorite.domain, favorite.groupId);
    }
}
