/** @odoo-module **/

import { Component, useEffect, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";

/** What a tool is called in the chat. An addon that adds a tool adds its label here. */
const toolLabels = registry
    .category("ai_gate.tool_labels")
    .add("search", _t("Search"))
    .add("read", _t("Read"))
    .add("read_group", _t("Group and total"))
    .add("get_fields", _t("Look up fields"))
    .add("read_chatter", _t("Read the chatter"))
    .add("search_docs", _t("Look up models and fields"))
    .add("get_environment", _t("Look at this Odoo"))
    .add("list_skills", _t("List the skills"))
    .add("use_skill", _t("Read a skill"))
    .add("present_choices", _t("Ask you"))
    .add("memory_search", _t("Recall"))
    .add("memory_save", _t("Remember"))
    .add("memory_forget", _t("Forget"))
    .add("memory_link", _t("Link a memory"))
    .add("navigate", _t("Open"))
    .add("create_record", _t("Create"))
    .add("update_record", _t("Update"))
    .add("delete_record", _t("Delete"))
    .add("post_note", _t("Write in the chatter"))
    .add("schedule_activity", _t("Schedule an activity"))
    .add("queue_work_items", _t("Queue work items"))
    .add("web_search", _t("Search the web"))
    .add("web_fetch", _t("Read a web page"))
    .add("fetch_file_to_field", _t("Fetch a file"))
    .add("read_file", _t("Read a file"))
    .add("write_file", _t("Write a file"))
    .add("list_directory", _t("List files"))
    .add("shell", _t("Run a command"))
    .add("inspect_view", _t("Look at a view"))
    .add("change_view", _t("Change a view"))
    .add("add_field", _t("Add a field"))
    .add("add_model", _t("Add a model"))
    .add("list_customizations", _t("List the customizations"))
    .add("undo_customization", _t("Undo a customization"))
    .add("export_customizations", _t("Export the customizations"))
    .add("import_customizations", _t("Import customizations"))
    .add("find_modules", _t("Find apps"))
    .add("preview_install", _t("Plan an install"))
    .add("install_modules", _t("Install"))
    .add("call_action", _t("Run an action"))
    .add("list_allowed_actions", _t("List the allowed actions"));

/** The argument that is shown beside the label: what leaves Odoo, and what outlasts the conversation. */
const SUBJECTS = {
    memory_save: "content",
    find_modules: "query",
    web_search: "query",
    web_fetch: "url",
    read_file: "path",
    write_file: "path",
    list_directory: "path",
};

const STATUSES = {
    running: { label: _t("Running"), icon: "fa-circle-o-notch fa-spin" },
    ok: { label: _t("Done"), icon: "fa-check text-success" },
    pending: { label: _t("Proposed"), icon: "fa-clock-o" },
    refused: { label: _t("Refused"), icon: "fa-ban text-danger", shown: true },
    error: { label: _t("Error"), icon: "fa-exclamation-triangle text-warning", shown: true },
};

/** Promises of the models' labels, by technical name. */
const modelLabels = new Map();

function modelLabel(orm, model) {
    if (!modelLabels.has(model)) {
        const label = orm.silent.call("ir.model", "display_name_for", [[model]]).then(
            ([found]) => found?.display_name ?? model,
            () => model
        );
        modelLabels.set(model, label);
    }
    return modelLabels.get(model);
}

export class ToolStep extends Component {
    static template = "ai_gate.ToolStep";
    static props = { step: Object };

    setup() {
        // Not useService: its promises never settle once this step is gone, and they are shared.
        const { orm } = this.env.services;
        this.state = useState({ unfolded: false, subject: "" });
        useEffect(
            (model) => {
                if (typeof model === "string") {
                    modelLabel(orm, model).then((label) => (this.state.subject = label));
                }
            },
            () => [this.props.step.arguments?.model]
        );
    }

    get label() {
        const { name } = this.props.step;
        return toolLabels.contains(name) ? toolLabels.get(name) : name;
    }

    get subject() {
        const { arguments: given, name } = this.props.step;
        const text = given?.[SUBJECTS[name]];
        return typeof text === "string" ? text : this.state.subject;
    }

    get status() {
        const { card, status } = this.props.step;
        // The card below tells what became of a proposal.
        return card ? { ...STATUSES.pending, icon: "fa-pencil-square-o" } : STATUSES[status] ?? STATUSES.error;
    }

    get outcome() {
        return this.props.step.outcome || {};
    }

    /** How much a read found, so that an answer can be checked at a glance. */
    get tally() {
        const { records, groups, total } = this.outcome.result ?? {};
        if (groups) {
            return groups.length === 1 ? _t("1 group") : _t("%s groups", groups.length);
        } else if (!records) {
            return "";
        } else if (total > records.length) {
            return _t("%(count)s of %(total)s", { count: records.length, total });
        }
        return records.length === 1 ? _t("1 record") : _t("%s records", records.length);
    }

    format(value) {
        // These are for drawing a result, and the model was not sent them.
        const told = value?.display || value?.action ? { ...value, display: undefined, action: undefined } : value;
        return typeof value === "string" ? value : JSON.stringify(told ?? {}, null, 2);
    }
}
