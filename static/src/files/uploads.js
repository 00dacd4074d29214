/** @odoo-module **/

import { _t } from "@web/core/l10n/translation";
import { getDataURLFromFile } from "@web/core/utils/urls";
import { explain } from "../chat/errors";

const MEGABYTE = 1024 * 1024;

/**
 * Uploads files for the next message, one after another, so that one that is refused does not take the others with it.
 *
 * @param {import("../chat/chat_service").Chat} chat
 * @param {File[]} files
 */
export async function upload(chat, files) {
    const { max_files: most, max_file_size: largest } = chat.setup;
    const errors = [];
    chat.error = "";
    for (const file of files) {
        if (chat.saved.files.length + chat.uploading.length >= most) {
            errors.push(_t("A message takes at most %s files.", most));
            break;
        } else if (file.size > largest) {
            errors.push(_t("“%(name)s” is too large. The limit is %(most)s MB.", { name: file.name, most: largest / MEGABYTE }));
            continue;
        }
        chat.uploading.push(file.name);
        try {
            const data = (await getDataURLFromFile(file)).split(";base64,")[1] ?? "";
            const { id } = await chat.started();
            const kept = await chat.services.orm.call("ai.conversation", "upload", [[id], file.name, data]);
            chat.saved.files.push({ ...kept, conversationId: id });
        } catch (error) {
            errors.push(explain(error));
        } finally {
            chat.uploading.splice(chat.uploading.indexOf(file.name), 1);
        }
    }
    chat.error = errors.join(" ");
}

/** Takes a file off the next message. If the server is not reached, the file goes with its conversation. */
export function discard(chat, file) {
    chat.saved.files = chat.saved.files.filter(({ id }) => id !== file.id);
    chat.services.orm.call("ai.conversation", "discard_upload", [[file.conversationId], file.id]).catch(() => {});
}
