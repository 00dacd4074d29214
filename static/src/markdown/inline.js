/** @odoo-module **/

import { linkNodes } from "./links";

/** Bounds both the nesting of the result and the search for an opening mark. */
const MAX_OPEN_MARKS = 16;

// No pattern here reads past the place where its next match could start, so parsing is linear.
const TOKEN = /\\[!-/:-@[-`{-~]|`+|\*+|_+|~+|!?\[|\]|<|\n|\bhttps?:\/\/(?=\w)/g;
const TARGET = /\(<?((?:[^\s()<>]|\([^\s()<>]*\))*)>?(?: "[^"\n]*")?\)/y;
const UNFINISHED_TARGET = /\([^\s()]*$/y;
const ANGLED = /<(?:br ?\/?|((?:https?:\/\/|mailto:)[^\s<>]+))>/iy;
const BARE_ADDRESS = /(?:[^\s()<>[\]`*"]|\([^\s()<>]*\))*/y;
const WORD = /[\p{L}\p{N}]/u;
const BREAK = { tag: "br" };

function matchAt(pattern, text, position) {
    pattern.lastIndex = position;
    return pattern.exec(text);
}

function emphasize(mark, children) {
    if (mark.length === 3) {
        return { tag: "em", children: [{ tag: "strong", children }] };
    }
    return { tag: mark === "~~" ? "del" : ["em", "strong"][mark.length - 1], children };
}

/** Joins neighbouring strings, so that plain text is one node however many marks it holds. */
function joinText(nodes) {
    const joined = [];
    for (const node of nodes) {
        if (typeof node === "string" && typeof joined.at(-1) === "string") {
            joined[joined.length - 1] += node;
        } else if (node) {
            joined.push(node);
        }
    }
    return joined;
}

class InlineParser {
    constructor(text, unfinished) {
        this.text = text;
        this.unfinished = unfinished;
        this.position = 0;
        this.nodes = [];
        /** Marks that wait for their end; each is in `nodes` as text until then. */
        this.open = [];
        /** Where runs of backticks start, by their length, last first. */
        this.backticks = new Map();
        for (const { 0: run, index } of [...text.matchAll(/`+/g)].reverse()) {
            if (!this.backticks.has(run.length)) {
                this.backticks.set(run.length, []);
            }
            this.backticks.get(run.length).push(index);
        }
    }

    parse() {
        let match;
        while ((match = matchAt(TOKEN, this.text, this.position))) {
            this.nodes.push(this.text.slice(this.position, match.index));
            this.position = match.index + match[0].length;
            this.read(match[0], match.index);
        }
        this.nodes.push(this.text.slice(this.position));
        while (this.unfinished && this.open.length) {
            const { mark } = this.open.at(-1);
            const children = this.close(this.open.length - 1);
            this.nodes = this.nodes.concat(mark.endsWith("[") ? children : emphasize(mark, children));
        }
        return joinText(this.nodes);
    }

    read(token, start) {
        switch (token[0]) {
            case "\\":
                return this.nodes.push(token[1]);
            case "\n":
                return this.nodes.push(BREAK);
            case "`":
                return this.readCode(token);
            case "!":
            case "[":
                return this.begin(token);
            case "]":
                return this.readLink();
            case "<":
                return this.readAngled(start);
            case "h":
                return this.readAddress(start);
            default:
                return this.readEmphasis(token, start);
        }
    }

    begin(mark) {
        if (this.open.length === MAX_OPEN_MARKS) {
            this.open.shift();
        }
        this.open.push({ mark, index: this.nodes.length });
        this.nodes.push(mark);
    }

    /** Takes out what follows the open mark at `depth`, and the mark itself. */
    close(depth) {
        const [{ index }] = this.open.splice(depth);
        return joinText(this.nodes.splice(index).slice(1));
    }

    readCode(ticks) {
        const starts = this.backticks.get(ticks.length) ?? [];
        while (starts.at(-1) < this.position) {
            starts.pop();
        }
        if (!starts.length && !this.unfinished) {
            return this.nodes.push(ticks);
        }
        const end = starts.at(-1) ?? this.text.length;
        const code = this.text.slice(this.position, end);
        this.nodes.push(code && { tag: "code", children: [code.trim() || code] });
        this.position = Math.min(end + ticks.length, this.text.length);
    }

    readEmphasis(run, start) {
        if (run.length > 3 || (run[0] === "~" && run.length !== 2)) {
            return this.nodes.push(run);
        }
        const before = this.text[start - 1] ?? " ";
        const after = this.text[this.position] ?? " ";
        // Field names (partner_id, __count) and products (2*3*4) are not emphasis.
        const inWord = run[0] === "_" || run === "*";
        const closes = /\S/.test(before) && !(inWord && WORD.test(after));
        const opens = /\S/.test(after) && !(inWord && WORD.test(before));
        const rest = closes ? this.closeEmphasis(run) : run;
        if (rest && opens) {
            this.begin(rest);
        } else if (!(this.unfinished && this.position === this.text.length)) {
            this.nodes.push(rest);
        }
    }

    /** Closes what the run of marks can, and returns what is left of it. */
    closeEmphasis(run) {
        while (run) {
            const fits = ({ mark }) => mark[0] === run[0] && (mark === run || mark.length === 3 || run.length === 3);
            const depth = this.open.findLastIndex(fits);
            if (depth < 0) {
                break;
            }
            const { mark } = this.open[depth];
            const used = mark.slice(0, run.length);
            const node = emphasize(used, this.close(depth));
            if (mark !== used) {
                this.begin(mark.slice(used.length));
            }
            this.nodes.push(node);
            run = run.slice(used.length);
        }
        return run;
    }

    readLink() {
        const depth = this.open.findLastIndex(({ mark }) => mark.endsWith("["));
        if (depth < 0) {
            return this.nodes.push("]");
        }
        const target =
            matchAt(TARGET, this.text, this.position) ??
            (this.unfinished && matchAt(UNFINISHED_TARGET, this.text, this.position));
        if (!target) {
            this.open.splice(depth, 1);
            return this.nodes.push("]");
        }
        this.position += target[0].length;
        // An image is treated as a link to it, so nothing is loaded.
        const label = this.close(depth);
        const refused = target[1] ? [...label, ` (${target[1]})`] : label;
        for (const node of linkNodes(target[1] ?? "", label) ?? refused) {
            this.nodes.push(node);
        }
    }

    readAngled(start) {
        const match = matchAt(ANGLED, this.text, start);
        if (!match) {
            return this.nodes.push("<");
        }
        this.nodes.push(...(match[1] ? linkNodes(match[1]) ?? [match[0]] : [BREAK]));
        this.position = start + match[0].length;
    }

    readAddress(start) {
        let end = this.position + matchAt(BARE_ADDRESS, this.text, this.position)[0].length;
        while (end > this.position && ".,;:!?'_~".includes(this.text[end - 1])) {
            end--;
        }
        const address = this.text.slice(start, end);
        // An address that is a link's label must not pass for that link's destination.
        const isLabel = this.text.startsWith("](", end);
        this.nodes.push(...((!isLabel && linkNodes(address)) || [address]));
        this.position = end;
    }
}

/**
 * @param {string} text
 * @param {boolean} [unfinished] more text is coming, so open marks are read as if they were closed
 * @returns {import("./blocks").Node[]}
 */
export function parseInline(text, unfinished = false) {
    return new InlineParser(text, unfinished).parse();
}
