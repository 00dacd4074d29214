/** @odoo-module **/

import { markup } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { debounce } from "@web/core/utils/timing";
import { session } from "@web/session";
import { COMPOSER_TEXT } from "../compat";
import { WritingDialog } from "./writing_dialog";

const FULL_COMPOSER = "mail.compose.message";
/** What is lost when the text of a rich-text field is replaced. */
const FORMATTING = "img, table, a, ul, ol, h1, h2, h3, b, strong, i, em, font, [style]";
const RELOAD_MILLISECONDS = 300;

/** A paragraph for each line. The text stays text. */
function asHtml(text) {
    const lines = text.split("\n").filter((line) => line.trim());
    return lines.map((line) => Object.assign(document.createElement("p"), { textContent: line }).outerHTML).join("");
}

/** Behind the buttons that `buttons.xml` puts into Odoo's composer, chatter, rich-text fields and labels. */
export class Writing {
    constructor({ action, ai_gate_page: page, bus_service: bus, dialog }) {
        Object.assign(this, { action, dialog });
        const reload = debounce(() => page.showChanges([]), RELOAD_MILLISECONDS);
        bus.subscribe("ai_gate/filled", ({ model, id }) => {
            if (page.record ? page.record.model === model && page.record.resId === id : page.list?.model === model) {
                reload();
            }
        });
    }

    inComposer({ composer, type }) {
        const { thread } = composer;
        const isChatter = thread?.id && !["discuss.channel", "mail.box"].includes(thread.model);
        const text = composer[COMPOSER_TEXT];
        this.dialog.add(WritingDialog, {
            text,
            about: isChatter ? { model: thread.model, res_id: thread.id, is_note: type === "note" } : {},
            hasChatter: Boolean(isChatter),
            onUse: (result, isBelow) => (composer[COMPOSER_TEXT] = isBelow ? [text, result].join("\n\n") : result),
        });
    }

    /** A wizard's field is closed to AI, except for the message in the full composer. */
    helpsWith({ record, name }, { readonly }) {
        const isTechnical = /^(ai|ir|mail|res\.config)\b/.test(record.resModel) && record.resModel !== FULL_COMPOSER;
        return record.fields[name]?.type === "html" && !readonly && !isTechnical;
    }

    async inField({ record, name }) {
        // This has the editor hand over what is typed.
        await record.isDirty();
        const html = String(record.data[name] || "");
        const { body } = new DOMParser().parseFromString(html, "text/html");
        // The full composer keeps its records as text, such as "[7]".
        const resId = record.resModel === FULL_COMPOSER && Number(/^\[(\d+)\]$/.exec(record.data.res_ids)?.[1] ?? 0);
        const inComposer = { model: record.data.model, res_id: resId, is_html: true, is_note: Boolean(record.data.subtype_is_log) };
        this.dialog.add(WritingDialog, {
            text: body.textContent.trim() || body.querySelector("img") ? html : "",
            about: record.resModel === FULL_COMPOSER ? inComposer : { model: record.resModel, res_id: record.resId, field: name },
            hasChatter: Boolean(resId),
            hasFormatting: Boolean(body.querySelector(FORMATTING)),
            onUse: (result, isBelow) => record.update({ [name]: markup((isBelow ? html : "") + asHtml(result)) }),
        });
    }

    summarize({ threadModel, threadId }) {
        this.dialog.add(WritingDialog, { text: "", about: { model: threadModel, res_id: threadId }, hasChatter: true, job: "summary" });
    }

    /** The action that fills a field, if one does. */
    filledBy({ record, fieldName }) {
        return record?.resId && session.ai_gate_filled[record.resModel]?.[fieldName];
    }

    async fill(props) {
        const { record } = props;
        if (await record.save()) {
            const additionalContext = { active_model: record.resModel, active_id: record.resId, active_ids: [record.resId] };
            await this.action.doAction(this.filledBy(props), { additionalContext });
        }
    }
}

registry.category("services").add("ai_gate_writing", {
    dependencies: ["action", "ai_gate_page", "bus_service", "dialog"],
    start: (env, services) => (session.ai_gate_user ? new Writing(services) : null),
});
