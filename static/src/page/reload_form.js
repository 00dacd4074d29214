/** @odoo-module **/

import { _t } from "@web/core/l10n/translation";

/**
 * Shows a form's saved values again, keeping whatever the user has edited and not saved.
 *
 * @param {Object} env the form controller's
 * @param {Object} model its relational model
 * @param {Object[]} written the records that changed, as in a proposal's preview
 */
export async function reloadForm(env, model, written) {
    const record = model.root;
    const { resModel, resId } = record;
    if (!resId) {
        return;
    }
    const { notification, orm } = env.services;
    const exists = await orm.searchCount(resModel, [["id", "=", resId]], { context: { active_test: false } });
    const dirty = await record.isDirty();
    if (model.root !== record) {
        return;
    }
    if (!exists) {
        notification.add(_t("The record that was open no longer exists."), { type: "info" });
        return dirty ? undefined : env.config.historyBack();
    }
    if (!dirty) {
        return record.load();
    }
    const edited = await loadUneditedFields(model, record);
    env.bus.trigger("MAIL:RELOAD-THREAD", { model: resModel, id: resId });
    const clashes = written
        .filter((other) => other.model === resModel && other.id === resId)
        .flatMap((other) => other.changes)
        .filter((change) => edited.includes(change.field));
    if (clashes.length) {
        const labels = [...new Set(clashes.map((change) => change.label))].join(", ");
        notification.add(
            _t("The form still shows your unsaved edit of: %s. Saving it replaces the assistant's change.", labels),
            { type: "warning", sticky: true }
        );
    }
}

/** Odoo's public `load` drops unsaved edits, hence its protected methods. Gives the edited fields. */
function loadUneditedFields(model, record) {
    return model.mutex.exec(async () => {
        const values = await model._loadData(record.config);
        const edited = Object.keys(record._changes);
        edited.forEach((name) => delete values[name]);
        record._applyValues(values);
        return edited;
    });
}
