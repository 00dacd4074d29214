/** @odoo-module **/

import { loadJS } from "@web/core/assets";
import { linkNodes } from "./links";
import { readUnfinished } from "./unfinished";

// Not in a bundle, so that only a page that shows an answer loads it. The version renews the browser's cache.
const LIBRARY = "/ai_gate/static/lib/markdown-it/markdown-it.umd.min.js?v=15.2.2";

/** Deeper than this, a block is a paragraph and emphasis is plain text. A list takes two levels. */
export const MAX_DEPTH = 16;

const WORD = /[\p{L}\p{N}]/u;

/** The configured markdown-it, once `loadParser` has ended well. */
export const parser = { current: null };

export async function loadParser() {
    await loadJS(LIBRARY);
    parser.current ??= configure(window.markdownit({ html: false, linkify: true }));
}

function configure(md) {
    // links.js judges every address, and needs it as it was written.
    md.validateLink = () => true;
    md.normalizeLink = md.normalizeLinkText = (address) => address;
    md.linkify.set({ urlAuth: true }).add("ftp:", null).add("//", null).add("mailto:", null);
    // Models mean "---" under a line as a rule, not as a heading.
    md.disable("lheading");
    md.core.ruler.at("strip_references", forgetFalseReferences);
    md.block.ruler.before("table", "sub_lists", indentSubList);
    md.inline.ruler.push("br", readBreak);

    // At its own limit, markdown-it would drop the rest of the text.
    const paragraph = md.block.ruler.getRules("").at(-1);
    md.block.ruler.before("table", "too_deep", (state, ...lines) => state.level >= MAX_DEPTH && paragraph(state, ...lines));

    md.inline.State = class extends md.inline.State {
        /** CommonMark reads 2*3*4 as emphasis, and "**Total:**5" or "**合计：**五" as none. */
        scanDelims(start, canSplitWord) {
            const { length } = super.scanDelims(start, canSplitWord);
            const [before = " ", after = " "] = [this.src[start - 1], this.src[start + length]];
            const touches = (inner, outer) => /\S/.test(inner) && ((canSplitWord && length > 1) || !WORD.test(outer));
            return { length, can_open: touches(after, before), can_close: touches(before, after) };
        }
    };
    return md.use(readUnfinished);
}

/** "[E-COM07]: 12" gives a product's quantity, not an address. */
function forgetFalseReferences({ env }) {
    env.references &&= Object.fromEntries(Object.entries(env.references).filter(([, { href }]) => linkNodes(href)));
}

/** Models indent bullets by two spaces even under "10. ", where CommonMark wants four. */
function indentSubList(state, start, end) {
    const item = state.tokens.at(-1);
    if (item?.type === "list_item_open" && item.info) {
        const margin = Math.max(state.listIndent, state.src.slice(state.bMarks[start], state.eMarks[start]).search(/\S/));
        let missing = 0;
        for (let line = start + 1; line < end && (state.isEmpty(line) || state.sCount[line] >= margin + 2); line++) {
            if (/^[-*+] /.test(state.src.substr(state.bMarks[line] + state.tShift[line], 2))) {
                missing = Math.max(missing, state.blkIndent - state.sCount[line]);
            }
            state.sCount[line] += missing;
        }
    }
    return false;
}

/** A table's cell has no other way to break a line. */
function readBreak(state, silent) {
    const [tag] = /^<br ?\/?>/i.exec(state.src.substr(state.pos, "<br />".length)) ?? [""];
    if (tag && !silent) {
        state.push("hardbreak", "br", 0);
    }
    state.pos += tag.length;
    return Boolean(tag);
}
