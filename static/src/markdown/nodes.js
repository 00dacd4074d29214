/** @odoo-module **/

import { linkNodes } from "./links";
import { MAX_DEPTH, parser } from "./parser";

/**
 * Text, or an element. Tags and attribute names never come from the input, and no HTML is ever parsed.
 *
 * @typedef {string | {tag: string, attrs?: Object, children?: Node[]}} Node
 */

// The page has the top levels of heading, and the panel's title the next.
const TAGS = { h1: "h3", h2: "h4", h3: "h5", h4: "h6", h5: "h6", s: "del" };
const EMPHASIS = ["em", "strong", "s"];
const ALIGNMENTS = { "text-align:center": "text-center", "text-align:right": "text-end" };
const FIGURE = /^[*(+\-−$€£¥ ]*\d[\d.,'\s]*[*)%$€£¥]*$/;

const textOf = (node) => (typeof node === "string" ? node : node.children.reduce((text, child) => text + textOf(child), ""));
const readInline = (text) => nodesOf(parser.current.parseInline(text, {}));

/** Nests markdown-it's flat tokens. `context` holds the text's `lines`, and whether this `isLabel` of an image. */
function nodesOf(tokens, context = {}) {
    const open = [{ children: [] }];
    for (const token of tokens) {
        if (token.nesting > 0) {
            open.push({ token, children: [] });
        } else {
            const node = token.nesting < 0 ? open.pop() : { token };
            // markdown-it nests emphasis without limit, and a browser does not.
            const tooDeep = open.length > MAX_DEPTH && EMPHASIS.includes(node.token.tag);
            const nodes = tooDeep ? [textOf(node)] : convert(node, context);
            nodes.forEach((child) => child && open.at(-1).children.push(child));
        }
    }
    return open[0].children;
}

function convert({ token, children = [] }, context) {
    switch (token.type) {
        case "inline":
            return nodesOf(token.children, context);
        case "text":
            return [token.content];
        case "code_inline":
            return [{ tag: "code", children: [token.content] }];
        case "code_block":
        case "fence":
            return [{ tag: "pre", children: [{ tag: "code", children: [token.content.replace(/\n$/, "")] }] }];
        case "link_open":
            // An address in a label must not pass for the link's destination.
            return context.isLabel && token.markup === "linkify" ? children : link(token, token.attrGet("href"), children);
        case "image":
            // An image is treated as a link to it, so nothing is loaded.
            return link(token, token.attrGet("src"), nodesOf(token.children, { isLabel: true }));
        case "reference_definition": {
            // Markdown hides these, but a model's list of sources is written for the reader.
            const source = context.lines.slice(...token.map).join("\n");
            return [{ tag: "p", children: readInline(source.slice(source.indexOf("["))) }];
        }
        case "list_item_open":
            // A number may be a year or a quantity, so it is kept unless it is the usual "1. 1. 1.".
            return [{ tag: "li", attrs: token.info && Number(token.info) !== 1 ? { value: token.info } : {}, children }];
        case "table_open":
            return [table(...children)];
        case "tr_open": {
            // Markdown drops the cells that have no heading, and with them perhaps a figure.
            const cells = context.lines[token.map[0]].replace(/^[\s>]*\|?/, "").split(/(?<!\\)\|/);
            const extra = cells.slice(children.length).map((cell) => cell.trim()).filter(Boolean);
            return [{ tag: "tr", children: children.concat(extra.map((cell) => ({ tag: "td", children: readInline(cell) }))) }];
        }
        default:
            return [{ tag: TAGS[token.tag] ?? token.tag, ruled: token.attrGet("style"), children }];
    }
}

function link(token, address, label) {
    if (token.info === "auto") {
        return linkNodes(address) ?? (token.markup === "autolink" ? ["<", ...label, ">"] : label);
    }
    return linkNodes(address, label) ?? (address ? [...label, ` (${address})`] : label);
}

/** The ruler decides; without its word, a column of figures is aligned on their end. */
function table(head, body = { tag: "tbody", children: [] }) {
    head.children[0].children.forEach((heading, index) => {
        const cells = body.children.map((row) => row.children[index]).filter(Boolean);
        const texts = cells.map(textOf).filter(Boolean);
        const figures = texts.length && texts.every((text) => text.length < 40 && FIGURE.test(text));
        const name = heading.ruled ? ALIGNMENTS[heading.ruled] : figures && "text-end";
        [heading, ...cells].forEach((cell) => (cell.attrs = name ? { class: name } : {}));
    });
    return { tag: "div", children: [{ tag: "table", children: [head, body] }] };
}

/**
 * Reads the Markdown that language models write. HTML in it is text, and so is all of it until the parser is loaded.
 *
 * @param {string} text
 * @param {boolean} [unfinished] the text is still being streamed
 * @returns {Node[]}
 */
export function parseMarkdown(text, unfinished = false) {
    const lines = text.trimEnd().split(/\r\n?|\n/);
    if (!parser.current) {
        return lines.map((line) => ({ tag: "p", children: [line] }));
    }
    return nodesOf(parser.current.parse(lines.join("\n"), { unfinished }), { lines });
}
