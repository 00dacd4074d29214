/** @odoo-module **/

import { drawMarkdown } from "@ai_gate/markdown/markdown";
import { loadParser } from "@ai_gate/markdown/parser";
import { assertEqual, see, tour } from "./steps";

const link = (href, text = href) => `<a href="${href}" target="_blank" rel="noopener noreferrer" dir="ltr">${text}</a>`;
const table = (head, body = "") => `<div><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
const SITE = link("https://a.example/x");

/** Inline Markdown, and what its paragraph holds. */
const INLINE = [
    ["**a** *b* _c_ ~~d~~ `e`", "<strong>a</strong> <em>b</em> <em>c</em> <del>d</del> <code>e</code>"],
    ["***a***", "<em><strong>a</strong></em>"],
    ["**a *b***", "<strong>a <em>b</em></strong>"],
    ["***a* b**", "<strong><em>a</em> b</strong>"],
    ["*a **b** c*", "<em>a <strong>b</strong> c</em>"],
    ["**Total:**5", "<strong>Total:</strong>5"],
    ["partner_id, x_studio_field and __count", "partner_id, x_studio_field and __count"],
    ["2*3*4 and 2 * 3 * 4, ~5 or ~6", "2*3*4 and 2 * 3 * 4, ~5 or ~6"],
    ["**open and `open", "**open and `open"],
    ["\\*a\\* C:\\dir", "*a* C:\\dir"],
    ["`**a** <b>` `` a`b ``", "<code>**a** &lt;b&gt;</code> <code>a`b</code>"],
    ["a\nb<br>c", "a<br>b<br>c"],
    ["[E-COM07] Cabinet (large)", "[E-COM07] Cabinet (large)"],
    ["#1 customer", "#1 customer"],
    ["-5 degrees", "-5 degrees"],
    ["[site](https://a.example/x)", `site (${SITE})`],
    ['[**site**](https://a.example/x "title")', `<strong>site</strong> (${SITE})`],
    ["[https://a.example/x](https://a.example/x)", SITE],
    ["See https://a.example/x.", `See ${SITE}.`],
    ["(https://a.example/x) <https://a.example/x>", `(${SITE}) ${SITE}`],
    ["https://a.example/x_(y)_z", link("https://a.example/x_(y)_z")],
    ["[mail](mailto:a@b.example)", `mail (${link("mailto:a@b.example", "a@b.example")})`],
    ["[order](/web#id=7)", `order (${link(location.origin + "/web#id=7", "/web#id=7")})`],
    ["[https://bank.example](https://a.example/x)", `https://bank.example (${SITE})`],
    ["[a](https://\u0430.example/x)", `a (${link("https://xn--80a.example/x")})`],
    ["[a](https://bank.example@a.example)", "a (https://bank.example@a.example)"],
    ["[a](/\\a.example/x)", `a (${link(location.protocol + "//a.example/x")})`],
    ["[a](javascript:alert(1))", "a (javascript:alert(1))"],
    ["[a](\u0001JaVaScRiPt:alert(1))", "[a](\u0001JaVaScRiPt:alert(1))"],
    ["[a](data:text/html,x)", "a (data:text/html,x)"],
    ['[a](https://a.example/"onclick="x)', `a (${link("https://a.example/%22onclick=%22x")})`],
    ["![chart](https://a.example/x)", `chart (${SITE})`],
    ["<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"],
    ["<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"],
    ["**合计：**五", "<strong>合计：</strong>五"],
    ["&euro;5 &#65; R&D &nothing; `&amp;`", "€5 A R&amp;D &amp;nothing; <code>&amp;amp;</code>"],
    ["&lt;img src=x&gt; &lt;br&gt; &#42;a&#42; <br onclick=x>", "&lt;img src=x&gt; &lt;br&gt; *a* &lt;br onclick=x&gt;"],
    ["[a](java&#115;cript&colon;alert(1))", "a (javascript:alert(1))"],
    ["[a](<java&#9;script:alert(1)>)", "a (java\tscript:alert(1))"],
    ["[a](https://bank.example&#64;a.example)", "a (https://bank.example@a.example)"],
    ["[a](https://a.example/x?b=1&amp;c=2)", `a (${link("https://a.example/x?b=1&amp;c=2")})`],
    ["[a](a.example) [b]()", "a (a.example) b"],
    ["<a@b.example>", link("mailto:a@b.example", "a@b.example")],
    ["<javascript:alert(1)> <data:text/html,x> <file:///x>", "&lt;javascript:alert(1)&gt; &lt;data:text/html,x&gt; &lt;file:///x&gt;"],
    ["https://bank.example@a.example/x", "https://bank.example@a.example/x"],
    ["www.a.example a@b.example //a.example/x ftp://a.example", "www.a.example a@b.example //a.example/x ftp://a.example"],
    ["**https://a.example/x**", `<strong>${SITE}</strong>`],
    ["![a](data:image/png;base64,AAAA)", "a (data:image/png;base64,AAAA)"],
    ["![https://bank.example](https://a.example/x)", `https://bank.example (${SITE})`],
    ["[![a](https://a.example/x)](https://a.example/y)", `a (${SITE}) (${link("https://a.example/y")})`],
];

const BLOCKS = [
    ["", ""],
    ["a\r\n\r\nb", "<p>a</p><p>b</p>"],
    ["# a\n## *b*\n###### c", "<h3>a</h3><h4><em>b</em></h4><h6>c</h6>"],
    ["a\n\n---\n* * *", "<p>a</p><hr><hr>"],
    ["a:\n- b\n\n- c\nd", "<p>a:</p><ul><li><p>b</p></li><li><p>c<br>d</p></li></ul>"],
    ["- a\n\nb", "<ul><li><p>a</p></li></ul><p>b</p>"],
    ["1. a\n  - b\n1. c", "<ol><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ol>"],
    ["2025. a\n2027. b", '<ol><li value="2025"><p>a</p></li><li value="2027"><p>b</p></li></ol>'],
    ["> a\n> > b", "<blockquote><p>a</p><blockquote><p>b</p></blockquote></blockquote>"],
    ["```html\n<b>\n\n  # a\n```\nb", "<pre><code>&lt;b&gt;\n\n  # a</code></pre><p>b</p>"],
    ["````\n```\n````", "<pre><code>```</code></pre>"],
    ["- a\n  ```\n  b\n  ```", "<ul><li><p>a</p><pre><code>b</code></pre></li></ul>"],
    ["a | b", "<p>a | b</p>"],
    ["|a|b|\n|-|:-:|\n|x\\|y|*z*|", table('<th>a</th><th class="text-center">b</th>', '<tr><td>x|y</td><td class="text-center"><em>z</em></td></tr>')],
    ["a|b\n-|-\nx|$ 1,200.50", table('<th>a</th><th class="text-end">b</th>', '<tr><td>x</td><td class="text-end">$ 1,200.50</td></tr>')],
    ["|a|\n|-|\n|x|more|", table("<th>a</th>", "<tr><td>x</td><td>more</td></tr>")],
    ["|a|\n|:-|\n|5|", table("<th>a</th>", "<tr><td>5</td></tr>")],
    ["a\n---", "<p>a</p><hr>"],
    ["    <b>", "<pre><code>&lt;b&gt;</code></pre>"],
    ['```"><img src=x>\na\n```', "<pre><code>a</code></pre>"],
    ["10. a\n  - b\n    - c", '<ol><li value="10"><p>a</p><ul><li><p>b</p><ul><li><p>c</p></li></ul></li></ul></li></ol>'],
    ["[site][1]\n\n[1]: https://a.example/x", `<p>site (${SITE})</p><p>[1]: ${SITE}</p>`],
    ["![chart][1]\n\n[1]: https://a.example/x", `<p>chart (${SITE})</p><p>[1]: ${SITE}</p>`],
    ["[a][1]\n\n[1]: javascript:alert(1)", "<p>[a][1]</p><p>[1]: javascript:alert(1)</p>"],
    ["![a][1]\n\n[1]: data:image/png,x", "<p>![a][1]</p><p>[1]: data:image/png,x</p>"],
    ["[E-COM07] Cabinet\n\n- [E-COM07]: 12", "<p>[E-COM07] Cabinet</p><ul><li><p>[E-COM07]: 12</p></li></ul>"],
];

const UNFINISHED = [
    ["a **bol", "<p>a <strong>bol</strong></p>"],
    ["a **bold*", "<p>a <strong>bold</strong></p>"],
    ["a **", "<p>a </p>"],
    ["a `co", "<p>a <code>co</code></p>"],
    ["a [sit", "<p>a sit</p>"],
    ["a [site](https://a.exa", "<p>a site</p>"],
    ["**a\n\nb", "<p>**a</p><p>b</p>"],
    ["```\na\n``", "<pre><code>a</code></pre>"],
    ["| a | b", table("<th>a</th><th>b</th>")],
    ["| a | b |\n|--", table("<th>a</th><th>b</th>")],
    ["- **a", "<ul><li><p><strong>a</strong></p></li></ul>"],
    ["> a\n> **b *c", "<blockquote><p>a<br><strong>b <em>c</em></strong></p></blockquote>"],
    ["*a* ~~b `c[0", "<p><em>a</em> <del>b <code>c[0</code></del></p>"],
    ["![chart](https://a.exa", "<p>chart</p>"],
    ["|a|b|\n|-|-|\n|**x", table("<th>a</th><th>b</th>", "<tr><td><strong>x</strong></td><td></td></tr>")],
    ["```\n| a [b", "<pre><code>| a [b</code></pre>"],
];

/** Repeated 100,000 times, each makes a quadratic parser outlast the tour, or a recursive one overflow. */
const FLOODS = ["*a ", "**a *", "[", "[a](", '[a](b "', "![a]", "`", "`a``", "> ", "- ", "_a_b", "<", "<http://", "http://a(", " ", "#", "\\", "~~a ", "1", "-", "|-", "![", "&amp;", "1. "];

/** Little text that would make a very deep or a very large tree. */
const BOMBS = {
    emphasis: "*".repeat(100000) + "a" + "*".repeat(100000),
    images: "![".repeat(20000) + "a" + "](b)".repeat(20000),
    references: "[a]: https://a.example/" + "b".repeat(50000) + "\n\n" + "[a] ".repeat(20000),
    "empty cells": "|a".repeat(2000) + "\n" + "|-".repeat(2000) + "\n" + "x\n".repeat(2000),
};

function draw(text, unfinished, root = document.createElement("div")) {
    drawMarkdown(root, text, unfinished);
    return root;
}

function checkTables() {
    for (const [text, html] of [...INLINE.map(([text, html]) => [text, `<p>${html}</p>`]), ...BLOCKS]) {
        assertEqual(draw(text, false).innerHTML, html, text);
    }
    for (const [text, html] of UNFINISHED) {
        assertEqual(draw(text, true).innerHTML, html, `unfinished ${text}`);
    }
}

function checkStreaming() {
    for (const [text] of [...INLINE, ...BLOCKS]) {
        const root = draw("first", true);
        const first = root.firstChild;
        for (let end = 0; end <= text.length; end++) {
            draw(`first\n\n${text.slice(0, end)}`, true, root);
        }
        draw(`first\n\n${text}`, false, root);
        assertEqual(root.innerHTML, draw(`first\n\n${text}`, false).innerHTML, `streamed ${text}`);
        assertEqual(root.firstChild === first, true, "a finished block is left alone");
    }
}

function checkFlood(piece) {
    for (const unfinished of [false, true]) {
        const root = draw(`${piece.repeat(100000)}x\n\nend`, unfinished);
        assertEqual(root.textContent.slice(-3), "end", `the text after a flood of ${piece}`);
        assertEqual(draw(`x${piece.repeat(100000)}`, unfinished).textContent[0], "x", `the text before a flood of ${piece}`);
    }
}

function checkBomb([name, text]) {
    const root = draw(`${text}\n\nend`, false);
    assertEqual(root.textContent.slice(-3), "end", `the text after a bomb of ${name}`);
    assertEqual(root.innerHTML.length < 2000000, true, `a bomb of ${name} stays small`);
    assertEqual(root.querySelector("* ".repeat(40)), null, `a bomb of ${name} stays shallow`);
}

async function checkLoading() {
    assertEqual(typeof window.markdownit, "undefined", "a page without an answer does not load the library");
    assertEqual(draw("**a**\n<b>", false).innerHTML, "<p>**a**</p><p>&lt;b&gt;</p>", "without the library");
    await loadParser();
}

tour("ai_gate_markdown", () => [
    see(".o_ai_systray", checkLoading),
    see(".o_ai_systray", checkTables),
    see(".o_ai_systray", checkStreaming),
    FLOODS.map((piece) => see(".o_ai_systray", () => checkFlood(piece))),
    Object.entries(BOMBS).map((bomb) => see(".o_ai_systray", () => checkBomb(bomb))),
]);
