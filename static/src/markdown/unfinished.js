/** @odoo-module **/

const HALF_FENCE = /\n *(?:`{1,2}|~{1,2})$/;
const HALF_TABLE = /(?<=^|\n)(\|[^|\n].*)(?:\n[|:\- ]*)?$/;
const HALF_LINK = /!?\[([^[\]]*)(?:\]\([^\s()]*)?$/;
const HALF_MARK = /[*_~]{1,3}$/;

/** A markdown-it plugin. With `env.unfinished`, what is open at the end of the text is read as if it were closed. */
export function readUnfinished(md) {
    md.core.ruler.before("block", "drop_half_fence", (state) => {
        state.src = state.env.unfinished ? state.src.replace(HALF_FENCE, "") : state.src;
    });
    md.core.ruler.after("block", "close_blocks", (state) => state.env.unfinished && closeBlocks(state));
    md.inline.ruler2.before("balance_pairs", "close_marks", closeMarks);
}

function closeBlocks(state) {
    const { md, src, env } = state;
    if (state.tokens.at(-1)?.type === "paragraph_close" && HALF_TABLE.test(src)) {
        const ruled = src.replace(HALF_TABLE, (_, head) => head + "\n" + head.replace(/\\\|/g, "").replace(/[^|]+/g, "-"));
        state.tokens = [];
        md.block.parse(ruled, md, env, state.tokens);
    }
    const last = state.tokens.findLast((token) => token.content);
    if (last?.type === "inline") {
        last.content = closeText(last.content);
        env.growing = last.children;
    }
}

function closeText(text) {
    const ticks = (text.match(/`+/g) ?? []).reduce((open, run) => (open === run ? "" : open || run), "");
    if (ticks) {
        return text.endsWith("`") ? text.replace(/(?<!`)`+$/, "") : text + ticks;
    }
    // Half an address is some other address, so only the label is shown.
    return text.replace(HALF_LINK, "$1").replace(HALF_MARK, "");
}

/** Offers an end to every mark of emphasis. One that markdown-it does not need stays an empty text. */
function closeMarks(state) {
    if (state.tokens === state.env.growing) {
        for (const opener of state.delimiters.filter(({ open }) => open).reverse()) {
            state.push("text", "", 0);
            state.delimiters.push({ ...opener, token: state.tokens.length - 1, open: false, close: true });
        }
    }
}
