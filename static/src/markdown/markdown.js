/** @odoo-module **/

import { Component, onWillStart, useEffect, useRef } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { canDownload, downloadTable, fromText } from "../files/download_table";
import { parseMarkdown } from "./nodes";
import { loadParser } from "./parser";
import { withRecordLinks } from "./record_links";
import { stopHostLookups } from "./links";

/** @param {import("./nodes").Node} node */
function build(node) {
    if (typeof node === "string") {
        return document.createTextNode(node);
    }
    const element = document.createElement(node.tag);
    for (const [name, value] of Object.entries(node.attrs ?? {})) {
        element.setAttribute(name, value);
    }
    for (const child of node.children ?? []) {
        element.append(build(child));
    }
    return element;
}

/** @param {import("./nodes").Node} node */
function withDownloadButtons(node) {
    if (!node.children) {
        return node;
    }
    const children = node.children.map(withDownloadButtons);
    if (children[0]?.tag === "table") {
        const attrs = { type: "button", class: "o_ai_download btn btn-sm btn-link px-0 fw-normal" };
        children.push({ tag: "button", attrs, children: [_t("Download").toString()] });
    }
    return { ...node, children };
}

/** Draws `text` in `root`. Blocks that have not changed stay, and keep the reader's selection. */
export function drawMarkdown(root, text, unfinished = false, records = [], downloads = false) {
    stopHostLookups();
    const drawn = [...root.children];
    const nodes = withRecordLinks(parseMarkdown(text, unfinished), records);
    const blocks = (downloads ? nodes.map(withDownloadButtons) : nodes).map(build);
    blocks.forEach((block, index) => {
        if (!drawn[index]) {
            root.append(block);
        } else if (!drawn[index].isEqualNode(block)) {
            drawn[index].replaceWith(block);
        }
    });
    drawn.slice(blocks.length).forEach((block) => block.remove());
}

export class Markdown extends Component {
    static template = "ai_gate.Markdown";
    static props = {
        text: String,
        unfinished: { type: Boolean, optional: true },
        records: { type: Array, optional: true },
        onOpenRecord: { type: Function, optional: true },
    };

    setup() {
        const root = useRef("root");
        // An answer in plain text is better than a panel that fails.
        onWillStart(() => loadParser().catch(console.warn));
        useEffect(
            (text, unfinished) => drawMarkdown(root.el, text, unfinished, this.props.records, canDownload && !unfinished),
            () => [this.props.text, this.props.unfinished, this.props.records?.length]
        );
    }

    onClick(ev) {
        const link = ev.target.closest("a[data-model]");
        if (link) {
            ev.preventDefault();
            this.props.onOpenRecord(link.dataset.model, Number(link.dataset.id));
        } else if (ev.target.matches(".o_ai_download")) {
            const { rows } = ev.target.previousElementSibling;
            downloadTable([...rows].map((row) => [...row.cells].map((cell) => fromText(cell.textContent))));
        }
    }
}
