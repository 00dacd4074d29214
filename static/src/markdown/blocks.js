/** @odoo-module **/

import { parseInline } from "./inline";

/**
 * Text, or an element. Tags and attribute names come from this folder, never from the input.
 *
 * @typedef {string | {tag: string, attrs?: Object, children?: Node[]}} Node
 */

/** Lists and quotes nested deeper than this are shown as plain paragraphs. */
const MAX_DEPTH = 8;

const FENCE = /^( *)(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})(?: |$)/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^( *)(?:[-*+]|(\d{1,9})[.)])(?: +|$)/;
const RULER_CELL = /^:?-+:?$/;
const FIGURE = /^[*(+\-−$€£¥ ]*\d[\d.,'\s]*[*)%$€£¥]*$/;

const indentOf = (line) => line.length - line.trimStart().length;
const isRule = (line) => /^(?:-{3,}|\*{3,}|_{3,})$/.test(line.replaceAll(" ", ""));

function cellsOf(line) {
    const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
    return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
}

/** The ruler decides; without its word, a column of figures is aligned on their end. */
function alignmentOf(ruler = "", cells) {
    if (ruler.endsWith(":")) {
        return ruler.startsWith(":") ? "text-center" : "text-end";
    }
    const figures = cells.length && cells.every((cell) => !cell || (cell.length < 40 && FIGURE.test(cell)));
    return figures && !ruler.startsWith(":") ? "text-end" : undefined;
}

class BlockParser {
    constructor(lines, unfinished, depth) {
        Object.assign(this, { lines, unfinished, depth, at: 0 });
    }

    get line() {
        return this.lines[this.at];
    }

    /** Whether what was just read is the place where the text is still growing. */
    get growing() {
        return this.unfinished && this.at >= this.lines.length;
    }

    parse() {
        const blocks = [];
        while (this.at < this.lines.length) {
            if (this.line.trim()) {
                blocks.push((this.reader() ?? this.readParagraph).call(this));
            } else {
                this.at++;
            }
        }
        return blocks;
    }

    /** The method that reads the block starting on this line, unless it is a paragraph. */
    reader() {
        const { line } = this;
        const nests = this.depth < MAX_DEPTH;
        if (FENCE.test(line)) {
            return this.readCode;
        } else if (HEADING.test(line)) {
            return this.readHeading;
        } else if (isRule(line)) {
            return this.readRule;
        } else if (nests && QUOTE.test(line)) {
            return this.readQuote;
        } else if (nests && ITEM.test(line)) {
            return this.readList;
        }
        return this.startsTable() ? this.readTable : null;
    }

    startsTable() {
        const ruler = this.lines[this.at + 1] ?? "";
        if (this.unfinished && this.at + 2 >= this.lines.length && this.line.startsWith("|")) {
            return /^[|:\- ]*$/.test(ruler);
        }
        return this.line.includes("|") && ruler.includes("|") && cellsOf(ruler).every((cell) => RULER_CELL.test(cell));
    }

    takeWhile(belongs) {
        const start = this.at;
        while (this.at < this.lines.length && belongs(this.line)) {
            this.at++;
        }
        return this.lines.slice(start, this.at);
    }

    nested(lines) {
        return new BlockParser(lines, this.growing, this.depth + 1).parse();
    }

    readParagraph() {
        const lines = [this.lines[this.at++], ...this.takeWhile((line) => line.trim() && !this.reader())];
        const text = lines.map((line) => line.trim()).join("\n");
        return { tag: "p", children: parseInline(text, this.growing) };
    }

    readHeading() {
        const line = this.lines[this.at++];
        const [prefix, marks] = HEADING.exec(line);
        // The page has the top levels, and the panel's title the next.
        const tag = `h${Math.min(marks.length + 2, 6)}`;
        return { tag, children: parseInline(line.slice(prefix.length).trim(), this.growing) };
    }

    readRule() {
        this.at++;
        return { tag: "hr" };
    }

    readCode() {
        const [, indent, fence] = FENCE.exec(this.lines[this.at++]);
        const closes = (text) => text.startsWith(fence) && !text.replaceAll(fence[0], "");
        const lines = this.takeWhile((line) => !closes(line.trim()));
        if (this.growing && lines.length && fence.startsWith(lines.at(-1).trim())) {
            lines.pop();
        }
        this.at++;
        const code = lines.map((line) => line.slice(Math.min(indent.length, indentOf(line)))).join("\n");
        return { tag: "pre", children: [{ tag: "code", children: [code] }] };
    }

    readQuote() {
        const lines = this.takeWhile((line) => QUOTE.test(line));
        return { tag: "blockquote", children: this.nested(lines.map((line) => line.replace(QUOTE, ""))) };
    }

    readList() {
        const ordered = Boolean(ITEM.exec(this.line)[2]);
        const children = [];
        let item;
        while ((item = ITEM.exec(this.line ?? "")) && Boolean(item[2]) === ordered && !isRule(this.line)) {
            const [prefix, indent, number] = item;
            const first = this.lines[this.at++].slice(prefix.length);
            // Models indent a sub-list by two spaces even under "10. ", so two are enough.
            const rest = this.takeWhile((line) => !line.trim() || indentOf(line) >= indent.length + 2);
            const lines = rest.map((line) => line.slice(Math.min(prefix.length, indentOf(line))));
            // A number may be a year or a quantity, so it is kept unless it is the usual "1. 1. 1.".
            const attrs = ordered && Number(number) !== 1 ? { value: number } : undefined;
            children.push({ tag: "li", attrs, children: this.nested([first, ...lines]) });
        }
        return { tag: ordered ? "ol" : "ul", children };
    }

    readTable() {
        const [head, ruler] = [this.line, this.lines[this.at + 1] ?? ""].map(cellsOf);
        this.at += 2;
        const body = this.takeWhile((line) => line.includes("|")).map(cellsOf);
        const columns = head.map(() => []);
        body.forEach((cells) => cells.forEach((cell, index) => columns[index]?.push(cell)));
        const classes = columns.map((cells, index) => alignmentOf(ruler[index], cells));
        const last = body.at(-1) ?? head;
        const row = (tag, cells) => ({
            tag: "tr",
            children: cells.map((cell, index) => ({
                tag,
                attrs: classes[index] && { class: classes[index] },
                children: parseInline(cell, this.growing && cells === last && index === cells.length - 1),
            })),
        });
        const sections = [
            { tag: "thead", children: [row("th", head)] },
            { tag: "tbody", children: body.map((cells) => row("td", cells)) },
        ];
        return { tag: "div", children: [{ tag: "table", children: sections }] };
    }
}

/**
 * Reads the Markdown that language models write. HTML in it is text.
 *
 * @param {string} text
 * @param {boolean} [unfinished] the text is still being streamed
 * @returns {Node[]}
 */
export function parseMarkdown(text, unfinished = false) {
    const lines = text.trimEnd().replaceAll("\t", "    ").split(/\r\n?|\n/);
    return new BlockParser(lines, unfinished, 0).parse();
}
