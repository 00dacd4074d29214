/** @odoo-module **/

import { drawMarkdown } from "@ai_gate/markdown/markdown";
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
    ["[a](\u0001JaVaScRiPt:alert(1))", "a (\u0001JaVaScRiPt:alert(1))"],
    ["[a](data:text/html,x)", "a (data:text/html,x)"],
    ['[a](https://a.example/"onclick="x)', `a (${link("https://a.example/%22onclick=%22x")})`],
    ["![chart](https://a.example/x)", `chart (${SITE})`],
    ["<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"],
    ["<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"],
];

const BLOCKS = [
    ["", ""],
    ["a\r\n\r\nb", "<p>a</p><p>b</p>"],
    ["# a\n## *b*\n###### c", "<h3>a</h3><h4><em>b</em></h4><h6>c</h6>"],
    ["a\n\n---\n* * *", "<p>a</p><hr><hr>"],
    ["a:\n- b\n\n- c\nd", "<p>a:</p><ul><li><p>b</p></li><li><p>c</p></li></ul><p>d</p>"],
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
];

/** Repeated 100,000 times, each makes a quadratic parser outlast the tour, or a recursive one overflow. */
const FLOODS = ["*a ", "**a *", "[", "[a](", '[a](b "', "![a]", "`", "`a``", "> ", "- ", "_a_b", "<", "<http://", "http://a(", " ", "#", "\\", "~~a ", "1", "-", "|-"];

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

tour("ai_gate_markdown", () => [
    see(".o_ai_systray", checkTables),
    see(".o_ai_systray", checkStreaming),
    FLOODS.map((piece) => see(".o_ai_systray", () => checkFlood(piece))),
]);
