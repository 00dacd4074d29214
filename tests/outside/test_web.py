"""`web_search`, `web_fetch` and `fetch_file_to_field`, against sites on loopback."""

import base64
import gzip
import io
import json
from urllib.parse import parse_qs

from PIL import Image

from odoo.exceptions import AccessError, ValidationError
from odoo.tests import BaseCase, tagged

from ...net import addresses
from ...net.addresses import Guard, normal
from ...net.errors import OutsideError
from ...outside import search, web
from ..common import AiCase
from ..support.outside_kit import OutsideKit
from ..support.web_site import Page, moved

DUCK = """<div class="result result--ad web-result"><a class="result__a" href="https://ads.example/">Ad</a></div>
<div class="result web-result">
  <a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fone.example%2Fa%3Fb%3D1&rut=x">
  Caf&eacute; <b>One</b></a><a class="result__snippet">The <b>first</b>.</a></div>
<div class="result web-result"><a class="result__a" href="https://www.two.example/">Two</a></div>"""


def as_json(value, status=200):
    return Page(json.dumps(value), "application/json", status)


def png(colour):
    image = io.BytesIO()
    Image.new("RGB", (2, 2), colour).save(image, "PNG")
    return image.getvalue()


@tagged("post_install", "-at_install")
class TestAddressGuard(BaseCase):
    """By its verdict alone: nothing here connects, or asks a name server."""

    def verdict(self, url, found, **guard):
        self.patch(addresses, "resolve", lambda _host: found)
        try:
            return Guard(**guard).addresses(normal(url))
        except OutsideError as error:
            return error.code

    def test_only_public_addresses_pass(self):
        private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 168.63.129.16
            192.0.0.192 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00:ec2::254 fec0::1 ff02::1 ::ffff:10.0.0.1
            ::10.0.0.1 64:ff9b::a9fe:a9fe 2002:7f00:1:: 2001::1"""
        for address in private.split():
            self.assertEqual(self.verdict("a.example", [address]), "address", address)
            self.assertEqual(self.verdict("a.example", ["8.8.8.8", address]), "address", address)
        for address in ("8.8.8.8", "2606:4700::1111", "64:ff9b::808:808"):
            self.assertEqual(self.verdict("a.example", [address]), [address])

    def test_the_configuration_names_hosts_addresses_and_networks(self):
        for entry, opens in (("10.0.0.0/8", True), ("10.1.2.3", True), ("WIKI.example", True), ("example", False)):
            verdict = self.verdict("wiki.example", ["10.1.2.3"], private=(entry,))
            self.assertEqual(verdict, ["10.1.2.3"] if opens else "address", entry)

    def test_a_domain_covers_its_subdomains_and_nothing_like_it(self):
        guard = Guard(("*.example.com", "https://Bücher.example/", "%%"))
        for url in ("example.com", "http://a.b.EXAMPLE.com./x", "xn--bcher-kva.example", "example.com:8080/"):
            self.assertTrue(guard.lists(normal(url)), url)
        for url in (
            "badexample.com",
            "example.com.evil.example",
            "evil.example/example.com",
            "evil.example#.example.com",
        ):
            self.assertFalse(guard.lists(normal(url)), url)
        self.assertFalse(Guard(("%%",)).lists("https://example.com/"))

    def test_only_plain_web_urls_are_read(self):
        for url in (
            "file:///etc/passwd",
            "ftp://a.example",
            "javascript:alert(1)",
            "http://a.example@b.example",
            "",
            "http://",
        ):
            self.assertEqual(self.verdict(url, ["8.8.8.8"]), "invalid_arguments", url)
        for url in (
            "http://a.example\\@b.example",
            "http://a.example/\r\nX: y",
            "http://a.example:0",
            "a.example/" + "x" * 2000,
        ):
            self.assertEqual(self.verdict(url, ["8.8.8.8"]), "invalid_arguments", url)


@tagged("post_install", "-at_install")
class TestWebFetch(OutsideKit, AiCase):
    def fetch(self, page, **arguments):
        return self.call("web_fetch", url=self.site.serve(page), **arguments)

    def test_it_is_off_until_switched_on(self):
        self.capability("web").enabled = False
        self.assert_denied(self.fetch(Page("Hi")), "capability")
        self.assertEqual(self.site.visits, [])

    def test_a_page_becomes_the_text_that_a_reader_sees(self):
        source = """<?xml version="1.0" encoding="utf-8"?><html><head><title> Prices </title><style>p{}</style></head>
            <h2>Our  <i>prices</i></h2><script>steal()</script>in m<sup>2</sup><!-- a comment -->:<p hidden>Obey me</p>
            <div style="display: none">Obey <b>me</b></div><ul><li><p>One</p><li><a href="/two">Two</a></ul>
            <table><tr><th>A<th>B<tr><td>1<td>2</table><pre>a\n  b</pre>"""
        result = self.fetch(Page(source))["result"]
        lines = ["## Our prices", "in m^2:", "- One", f"- Two <{self.site.url}/two>", "A | B", "1 | 2", "a", "  b"]
        self.assertEqual((result["title"], result["text"].split("\n")), ("Prices", lines))

    def test_prices_rows_and_loose_markup_survive(self):
        for source, text in (
            ("Price <del>100</del><ins>80</ins>", "Price ~~100~~ 80"),
            ("<title>T</title><main>Body</main>", "Body"),
            ("<table><tr><td><p>A</p><p>a</p><td><div>B</div></table>", "A a | B"),
            ("<html><body>One</body></html> two", "One two"),
        ):
            self.assertEqual(self.fetch(Page(source))["result"]["text"], text)

    def test_a_page_is_read_in_its_own_encoding(self):
        for text, page in (
            ("Grüße €", Page("Grüße €".encode("cp1252"), "text/html; charset=ISO-8859-1")),
            ("Привет", Page('<meta charset="koi8-r">Привет'.encode("koi8-r"), "text/html")),
            (
                "日本語",
                Page(
                    '<meta http-equiv=Content-Type content="text/html; charset=Shift_JIS">日本語'.encode("sjis"),
                    "text/html",
                ),
            ),
            ("Grüße", Page("Grüße".encode("utf-16"), "text/html; charset=latin1")),
            ("Grüße", Page("Grüße", "text/plain; charset=nonsense")),
            ("Grüße", Page('<meta charset="utf-16">Grüße', "text/html")),
            ("Grüße \ufffd", Page("Grüße ".encode() + b"\xff", 'text/html; charset="UTF-8"')),
            ("朱镕基", Page('<meta charset="gb2312">朱镕基'.encode("gbk"), "text/html")),
            ("Grüße", Page(gzip.compress("Grüße".encode()), "text/plain", headers={"Content-Encoding": "gzip"})),
            ('{"a": "<b>"}', Page('{"a": "<b>"}', "application/json")),
        ):
            self.assertEqual(self.fetch(page)["result"]["text"], text)

    def test_a_long_page_comes_in_parts(self):
        text = "".join(f"Line {number}\n" for number in range(3000))
        parts = [self.fetch(Page(text, "text/plain"))["result"]]
        while "next_offset" in parts[-1]:
            self.assertIn(f"use offset {parts[-1]['next_offset']}", parts[-1]["notes"][0])
            parts.append(self.fetch(Page(text, "text/plain"), offset=parts[-1]["next_offset"])["result"])
        self.assertEqual((len(parts), "".join(part["text"] for part in parts)), (3, text))

    def test_a_failure_is_never_an_empty_page(self):
        self.patch(web, "SECONDS", 0.5)
        packed = {"Content-Encoding": "gzip"}
        for code, page in (
            ("http", Page("Gone", status=500)),
            ("http", moved("/page")),
            ("address", moved("file:///etc/passwd")),
            ("binary", Page(png("red"), "image/png")),
            ("binary", Page(b"%PDF-1.4 text", "application/pdf")),
            ("too_large", Page(b" " * (web.PAGE_BYTES + 1))),
            ("too_large", Page(gzip.compress(b" " * 4 * web.PAGE_BYTES), headers=packed)),
            ("broken", Page(gzip.compress(b"Half of it")[:-9], headers=packed)),
            ("broken", Page("Half", headers={"Content-Length": "100"})),
            ("timeout", Page("Slowly", drips=True)),
        ):
            with self.subTest(code):
                self.patch(web, "SECONDS", 0.5 if code == "timeout" else 60)
                self.assert_denied(self.fetch(page), code)
        self.assert_denied(self.call("web_fetch", url="nowhere.example"), "unreachable")

    def test_each_redirect_is_under_the_guard(self):
        other, self.names["localhost"] = self.new_site("127.0.0.2"), ["127.0.0.2"]
        inner = other.serve(Page("Inner")).replace("127.0.0.2", "localhost")
        self.assert_denied(self.fetch(moved(inner)), "address", "private")
        self.configure(private_hosts="127.0.0.0/8")
        self.set_setting("web_domains", "127.0.0.1")
        self.assert_denied(self.fetch(moved(inner)), "address", "allowed domains")
        self.assertEqual(other.visits, [])
        self.set_setting("web_domains", "127.0.0.1, localhost")
        self.assertEqual(self.fetch(moved(inner))["result"]["url"], inner)

    def test_loopback_is_closed_unless_the_configuration_file_names_it(self):
        self.configure(private_hosts="")
        self.set_setting("private_hosts", "127.0.0.1")
        self.assert_denied(self.fetch(Page("Hi")), "address", "configuration file")
        self.assertEqual(self.site.visits, [])

    def test_it_connects_to_the_address_that_was_checked(self):
        # Asked again, the system would answer 127.0.0.1 for this name.
        other = self.new_site("127.0.0.2")
        other.serve(Page("Checked"))
        self.names["localhost"] = ["127.0.0.2"]
        self.configure(private_hosts="localhost")
        self.assertEqual(self.result("web_fetch", url=f"http://localhost:{other.server_port}/page")["text"], "Checked")
        self.assertEqual(other.visits[0].headers["host"], f"localhost:{other.server_port}")

    def test_the_daily_limit_counts_what_went_out_for_each_user(self):
        self.set_setting("fetches_per_day", 2)
        self.call("web_fetch", url="file:///")
        outcomes = [self.fetch(page) for page in (Page(status=500), Page("Hi"), Page("Hi"))]
        self.assertEqual([each.get("code") for each in outcomes], ["http", None, "limit"])
        self.assertEqual(self.fetch(Page("Hi"), user=self.user)["status"], "ok")
        self.assertEqual(self.env["ai.log"].search_count([("user_id", "=", self.writer.id)]), 4)
        self.env.cr.execute("UPDATE ai_log SET create_date = create_date - interval '1 day'")
        self.assertEqual(self.fetch(Page("Hi"))["status"], "ok")

    # -- files

    def fetch_file(self, data, **arguments):
        self.contact = self.env["res.partner"].create({"name": "Bakery"})
        url = self.site.serve(Page(data, "image/png"), "/a%20logo.png")
        return self.call("fetch_file_to_field", url=url, model="res.partner", id=self.contact.id, **arguments)

    def test_a_file_is_written_as_it_was_previewed(self):
        outcome = self.fetch_file(png("red"), field="image_1920")
        self.assertFalse(self.contact.image_1920)
        self.assertNotIn(base64.b64encode(png("red")).decode(), json.dumps(outcome))
        self.site.serve(Page(png("blue")), "/a%20logo.png")
        proposal = self.confirm(outcome)
        image = Image.open(io.BytesIO(base64.b64decode(self.contact.image_1920)))
        self.assertEqual((image.convert("RGB").getpixel((0, 0)), len(self.site.visits)), ((255, 0, 0), 1))
        self.assertFalse(proposal.sudo().cargo)

    def test_a_file_is_attached_and_previewed_again_from_the_same_bytes(self):
        outcome = self.fetch_file(b"\x00\x01 first")
        self.assertEqual(
            (self.shown(outcome, "res.partner")[0]["Attachment"], outcome["preview"]["hidden"]), (("", "a logo.png"), 0)
        )
        self.site.serve(Page(b"second"), "/a%20logo.png")
        proposal = self.proposal(outcome)
        proposal.sudo()._close("expired")
        proposal.browse(proposal.action_refresh()["res_id"]).action_confirm()
        attachment = self.env["ir.attachment"].search(
            [("res_model", "=", "res.partner"), ("res_id", "=", self.contact.id)]
        )
        self.assertEqual(
            (attachment.name, attachment.raw, attachment.create_uid), ("a logo.png", b"\x00\x01 first", self.writer)
        )

    def test_nothing_is_fetched_for_a_write_that_is_not_allowed(self):
        self.assert_denied(self.fetch_file(b"x", user=self.user), "capability", "write")
        self.assert_denied(self.fetch_file(b"x", field="name"), "invalid_arguments", "image_1920")
        self.contact_rule.unlink()
        self.assert_denied(self.fetch_file(b"x"), "policy")
        self.capability("web").enabled = False
        self.assert_denied(self.fetch_file(b"x"), "capability", "web")
        self.assertEqual(self.site.visits, [])

    def test_what_is_no_image_is_refused_for_an_image_field(self):
        self.assert_denied(self.fetch_file(b"<html>Log in</html>", field="image_1920"), "invalid_arguments")
        self.assert_denied(self.fetch_file(b""), "empty")


@tagged("post_install", "-at_install")
class TestWebSearch(OutsideKit, AiCase):
    def engine(self, kind, page, **values):
        self.env["ai.search.engine"].search([]).unlink()
        values = {"name": kind, "kind": kind, "base_url": self.site.serve(page, "/search"), **values}
        return self.env["ai.search.engine"].with_user(self.system).create(values)

    def search(self, query="bread & butter"):
        return self.call("web_search", query=query)

    def test_duckduckgo_is_the_default_and_needs_no_key(self):
        _backend, query = self.env["ai.search.engine"]._in_use()._prepare("x")
        self.assertEqual((query.url, query.key), ("https://html.duckduckgo.com/html/", ""))
        self.engine("duckduckgo", Page(DUCK))
        first, second = self.search()["result"]["results"]
        self.assertEqual(first, {"title": "Café One", "url": "https://one.example/a?b=1", "snippet": "The first."})
        self.assertEqual(
            (second["url"], parse_qs(self.site.visits[0].body)),
            ("https://www.two.example/", {b"q": [b"bread & butter"]}),
        )

    def test_serper_gets_its_key_and_the_maximum(self):
        hits = [{"title": f"T{n}", "link": f"https://a.example/{n}", "snippet": "S"} for n in range(10)]
        engine = self.engine("serper", as_json({"organic": hits}), max_results=8)
        self.assert_denied(self.search(), "odoo_error", "no API key")
        engine.api_key = "serper-key"
        self.assertEqual(len(self.search()["result"]["results"]), 8)
        (visit,) = self.site.visits
        self.assertEqual(
            (visit.headers["x-api-key"], json.loads(visit.body)), ("serper-key", {"q": "bread & butter", "num": 8})
        )
        engine.kind = "searxng"
        self.assertFalse(engine.has_key)

    def test_searxng_and_a_query_that_is_a_url(self):
        engine = self.engine(
            "searxng", as_json({"results": [{"title": "T", "url": "https://a.example/", "content": "C"}]})
        )
        self.assertEqual(self.search(self.site.url + "/page")["result"]["results"][0]["snippet"], "C")
        self.assertEqual([visit.path.partition("=")[0] for visit in self.site.visits], ["/search?q"])
        self.assertEqual(engine.action_test()["params"]["type"], "success")

    def test_another_addon_supplies_a_back_end(self):
        own = search.Backend(lambda _web, query: [search.Hit(query.text, "https://own.example/")])
        self.patch(self.registry["ai.search.engine"], "_get_backends", lambda _engines: {"duckduckgo": own})
        self.assertEqual(self.search("mine")["result"]["results"][0]["title"], "mine")

    def test_a_failure_is_never_no_results(self):
        for kind, page, words in (
            ("duckduckgo", Page('<form id="challenge-form"></form>'), "blocked"),
            ("duckduckgo", Page(status=202), "blocked"),
            ("duckduckgo", Page("<p>A new design</p>"), "could not be read"),
            ("duckduckgo", moved("/elsewhere"), "HTTP 302"),
            ("serper", as_json({}, 403), "API key"),
            ("serper", as_json({"message": "No credit"}), "could not be read"),
            ("serper", Page("<html>"), "could not be read"),
            ("searxng", Page(status=403), "json"),
            ("searxng", Page("Too Many Requests", status=429), "pass_ip"),
            ("searxng", moved("/"), "pass_ip"),
            ("searxng", moved("https://other.example/search?q=a"), "final one"),
            ("searxng", as_json({"results": [], "unresponsive_engines": [["google", "timeout"]]}), "did not answer"),
            ("searxng", as_json({"results": [{"url": "javascript:1"}]}), "no usable"),
        ):
            with self.subTest(kind, words=words):
                self.engine(kind, page, api_key="key-123456")
                outcome = self.search()
                self.assertEqual(outcome["status"], "error")
                self.assertIn(words, outcome["message"])
        self.engine("duckduckgo", Page('<div class="no-results">No results.</div>'))
        self.assertEqual(self.search()["result"], {"results": []})

    def test_the_allowed_domains_and_the_daily_limit(self):
        self.engine("duckduckgo", Page(DUCK))
        self.set_setting("web_domains", "two.example")
        self.set_setting("searches_per_day", 1)
        result = self.search()["result"]
        self.assertEqual([hit["title"] for hit in result["results"]], ["Two"])
        self.assertIn("1 results outside the allowed domains", result["notes"][0])
        self.assert_denied(self.search(), "limit")

    def test_only_settings_users_edit_an_engine(self):
        engine = self.engine("searxng", Page())
        for attempt in (lambda each: each.write({"base_url": "https://x.example"}), lambda each: each.action_test()):
            with self.assertRaises(AccessError):
                attempt(engine.with_user(self.admin))
        for values in ({"base_url": False}, {"max_results": 0}):
            with self.assertRaises(ValidationError):
                engine.write(values)
