/** @odoo-module **/

import { Component } from "@odoo/owl";

const ICONS = [
    [/\.pdf$/i, "fa-file-pdf-o"],
    [/\.(xlsx?|xlsm|ods|csv|tsv)$/i, "fa-file-excel-o"],
    [/\.docx$/i, "fa-file-word-o"],
    [/\.(png|jpe?g|gif|webp|tiff?|bmp)$/i, "fa-file-image-o"],
    [/\.eml$/i, "fa-envelope-o"],
    [/(?:)/, "fa-file-text-o"],
];

/** A file by its name. With an id it can be downloaded; without one it is still being uploaded. */
export class FileChip extends Component {
    static template = "ai_gate.FileChip";
    static props = { name: String, id: { type: Number, optional: true }, onRemove: { type: Function, optional: true } };

    get icon() {
        return this.props.id ? ICONS.find(([pattern]) => pattern.test(this.props.name))[1] : "fa-circle-o-notch fa-spin";
    }
}
