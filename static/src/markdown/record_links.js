/** @odoo-module **/

import { escapeRegExp } from "@web/core/utils/strings";

const UNTOUCHED = ["a", "code", "pre"];

/**
 * Makes a link of each name in the text that a tool gave for exactly one record. The model has no
 * say in where a link leads.
 *
 * @param {import("./nodes").Node[]} nodes
 * @param {{name: string, model: string, id: number, url?: string}[]} records
 */
export function withRecordLinks(nodes, records) {
    if (!records.length) {
        return nodes;
    }
    const byName = new Map(records.map((record) => [record.name, record]));
    const names = [...byName.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
    const pattern = new RegExp("(?<![\\p{L}\\p{N}])(" + names.join("|") + ")(?![\\p{L}\\p{N}])", "u");
    const link = (name) => {
        const { model, id, url } = byName.get(name);
        const attrs = url ? { href: url, target: "_blank", rel: "noopener noreferrer" } : { href: "#", "data-model": model, "data-id": id };
        return { tag: "a", attrs, children: [name] };
    };
    const visit = (node) => {
        if (typeof node === "string") {
            return node.split(pattern).map((part, place) => (place % 2 ? link(part) : part));
        }
        return UNTOUCHED.includes(node.tag) || !node.children ? node : { ...node, children: node.children.flatMap(visit) };
    };
    return nodes.flatMap(visit);
}
