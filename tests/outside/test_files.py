"""`read_file`, `write_file` and `list_directory`."""

import os
from unittest.mock import patch

import chardet

from odoo.tests import tagged

from ...outside import files, text
from ..common import AiCase
from ..support.outside_kit import OutsideKit

TABLE = "Name;Straße;Preis\nMüller;Hauptstraße 1;12,50 €\n"


@tagged("post_install", "-at_install")
class TestFiles(OutsideKit, AiCase):
    def save(self, path, content="new\n", **options):
        return self.call("write_file", path=path, content=content, **options)

    def test_without_a_base_path_in_the_configuration_file_there_are_none(self):
        self.configure(files_path="")
        self.set_setting("files_path", self.outer)
        self.assert_denied(self.call("list_directory"), "unavailable", "ai_gate_files_path")
        self.assertNotIn("read_file", [tool["name"] for tool in self.env["ai.gate"].with_user(self.user).list_tools()])

    def test_write_list_and_read_in_a_folder_of_ones_own(self):
        self.assertEqual(self.result("list_directory")["entries"], [])
        outcome = self.save("notes/a.txt", "Grüße\n")
        self.assertEqual((outcome["preview"]["diff"], list(self.folder().iterdir())), ("@@ -0,0 +1 @@\n+Grüße", []))
        self.confirm(outcome)
        self.assertEqual(self.result("read_file", path="./notes//a.txt"), {"content": "Grüße\n"})
        self.assertEqual(self.result("list_directory")["entries"], [{"name": "notes", "type": "directory"}])
        self.assertEqual(
            self.result("list_directory", path="notes")["entries"], [{"name": "a.txt", "type": "file", "size": 8}]
        )
        self.assert_denied(self.call("read_file", self.user, path="notes/a.txt"), "not_found")
        self.assert_denied(self.call("read_file", path="notes"), "invalid_arguments", "folder")

    def test_every_way_out_is_access_denied(self):
        self.set_setting("write_mode", "auto")
        secret, own = self.outer / "secret.txt", self.folder()
        secret.write_text("secret")
        (self.folder(self.user) / "theirs.txt").write_text("secret")
        (own / "link").symlink_to(secret)
        (own / "door").symlink_to(self.outer)
        (own / "dangling").symlink_to(self.outer / "made.txt")
        (own / "nowhere").symlink_to(self.outer / "made")
        os.mkfifo(own / "pipe")
        paths = (
            "../../../secret.txt",
            "a/../../b",
            "..\\x",
            str(secret),
            "~/x",
            "C:\\x",
            f"../user-{self.user.id}/theirs.txt",
        )
        for path in (*paths, "link", "door/secret.txt", "door/made.txt", "dangling", "nowhere/x", "pipe"):
            with self.subTest(path):
                self.assert_denied(self.call("read_file", path=path), "access_denied", "access denied")
                self.assert_denied(self.save(path), "access_denied", "access denied")
        for path in ("..", "/", "door", "nowhere"):
            self.assert_denied(self.call("list_directory", path=path), "access_denied", "access denied")
        self.assertEqual(
            (sorted(each.name for each in self.outer.iterdir()), secret.read_text()), (["base", "secret.txt"], "secret")
        )

    def test_a_link_that_appears_after_the_preview_is_not_followed(self):
        proposal = self.proposal(self.save("later/a.txt"))
        (self.folder() / "later").symlink_to(self.outer)
        proposal.action_confirm()
        self.assertEqual(
            (proposal.state, proposal.code, (self.outer / "a.txt").exists()), ("failed", "access_denied", False)
        )

    def test_files_as_people_save_them(self):
        windows, russian = TABLE.replace("\n", "\r\n"), "Наименование товара;Количество;Цена за единицу\n" * 3
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
            (self.folder() / "a.csv").write_bytes(windows.encode(name))
            arguments = {}
            if name in ("utf-16-le", "utf-16-be") and chardet.__version__.startswith("4."):
                # This version, which Odoo pins for Python 3.10, does not know UTF-16 without a mark.
                self.assert_denied(self.call("read_file", path="a.csv"), "binary", "UTF-16")
                arguments = {"encoding": name}
            result = self.result("read_file", path="a.csv", **arguments)
            self.assertEqual((result["content"], "notes" in result), (TABLE, name == "cp1252"), name)
        (self.folder() / "a.csv").write_bytes(russian.encode("cp1251"))
        self.assertEqual(self.result("read_file", path="a.csv")["content"], russian)
        (self.folder() / "a.csv").write_bytes("Łódź\r".encode("cp1250"))
        self.assertEqual(self.result("read_file", path="a.csv", encoding="windows-1250")["content"], "Łódź\n")
        self.assertEqual(text.decode("Łódź".encode("cp1250"), language="pl_PL").content, "Łódź")
        self.assert_denied(self.call("read_file", path="a.csv", encoding="zlib"), "invalid_arguments")

    def read(self, data, **arguments):
        (self.folder() / "a.txt").write_bytes(data)
        return self.result("read_file", path="a.txt", **arguments)

    def test_utf8_is_never_taken_for_something_else(self):
        for content in ("", "Café", "Thanks 👍", "plain"):
            self.assertEqual(self.read(content.encode()), {"content": content})
        for size in (10, 11, 12):
            self.patch(text, "SAMPLE_BYTES", size)
            self.assertEqual(self.read("1;日本語の文章".encode()), {"content": "1;日本語の文章"})

    def test_the_users_language_is_a_hint(self):
        for language, content, name in (
            ("cs_CZ", "Plzeň", "cp1250"),
            ("ru_RU", "Да", "cp1251"),
            ("fr_FR", "Café", "cp1252"),
            ("uk_UA", "Київ;Львів", "cp1251"),
            ("bs_BA", "Bihać", "cp1250"),
            ("ja_JP", "名前;東京", "cp932"),
        ):
            decoded = text.decode(content.encode(name), language=language)
            self.assertEqual(decoded, text.Text(content, name, guessed=True))

    def test_what_may_be_misread_has_a_note(self):
        self.assertIn("give another `encoding`", self.read("Łódź".encode("cp1250"))["notes"][0])
        overridden = self.read("Café".encode("cp1252"), encoding="utf-8")
        self.assertEqual(overridden["content"], "Caf\ufffd")
        self.assertIn("read as utf-8", overridden["notes"][0])
        self.patch(text, "SAMPLE_BYTES", 10)
        self.assertIn("read as utf-8", self.read("An accent past the sample: é".encode("cp1252"))["notes"][0])

    def test_utf16_that_is_not_recognised_names_the_cause(self):
        data = "Hi".encode("utf-16-le")
        self.assertEqual(self.read(data, encoding="utf-16-le"), {"content": "Hi"})
        self.assert_denied(self.call("read_file", path="a.txt"), "binary", "UTF-16")

    def test_binary_huge_and_long_files(self):
        for data in (b"PK\x03\x04\x14\x00\x00\x00", b"%PDF-1.7\n", bytes(range(1, 256))):
            (self.folder() / "a").write_bytes(data)
            self.assert_denied(self.call("read_file", path="a"), "binary", f"binary file of {len(data)} bytes")
        (self.folder() / "a").write_text(TABLE * 400)
        first = self.result("read_file", path="a")
        rest = self.result("read_file", path="a", offset=first["next_offset"])
        self.assertEqual((first["content"] + rest["content"], first["content"][-1]), (TABLE * 400, "\n"))
        self.assert_denied(self.call("read_file", path="a", offset=10**6), "invalid_arguments", "past the end")
        self.patch(files, "MAX_BYTES", 100)
        self.assert_denied(self.call("read_file", path="a"), "too_large")

    def test_a_long_listing_says_how_to_get_the_rest(self):
        for number in range(201):
            (self.folder() / f"{number:03}").touch()
        self.assertIn("offset 200", self.result("list_directory")["notes"][0])
        self.assertEqual(self.result("list_directory", offset=200)["entries"][0]["name"], "200")

    def test_a_change_shows_a_diff_and_keeps_the_files_own_form(self):
        path = self.folder() / "a.csv"
        path.write_bytes(TABLE.replace("\n", "\r\n").encode("cp1252"))
        path.chmod(0o640)
        outcome = self.save("a.csv", TABLE.replace("12", "13"))
        self.assertEqual([line[0] for line in outcome["preview"]["diff"].split("\n")], ["@", " ", "-", "+"])
        self.confirm(outcome)
        expected = TABLE.replace("12", "13").replace("\n", "\r\n").encode("cp1252")
        self.assertEqual((path.read_bytes(), path.stat().st_mode & 0o777), (expected, 0o640))
        self.assertIn("saved as UTF-8", self.save("a.csv", "日本")["preview"]["notes"][0])
        path.write_bytes("\ufeffold".encode("utf-16-be"))
        self.confirm(self.save("a.csv", "new"))
        self.assertEqual(path.read_bytes(), "\ufeffnew".encode("utf-16-be"))

    def test_a_file_that_changed_since_the_preview_is_not_overwritten(self):
        proposal = self.proposal(self.save("a.txt"))
        (self.folder() / "a.txt").write_text("theirs")
        proposal.action_confirm()
        self.assertEqual((proposal.state, (self.folder() / "a.txt").read_text()), ("stale", "theirs"))

    def test_writes_follow_the_write_mode_and_leave_a_proposal(self):
        for mode, statuses in (("hybrid", ["ok", "pending"]), ("auto", ["ok", "ok"])):
            self.set_setting("write_mode", mode)
            outcomes = [self.save(f"{mode}.txt", content) for content in ("one", "")]
            self.assertEqual([each["status"] for each in outcomes], statuses)
            self.assertEqual(self.env["ai.pending.write"].browse(outcomes[0]["write_id"]).state, "applied")
        self.assertEqual((self.folder() / "auto.txt").read_text(), "")

    def test_a_write_that_fails_midway_leaves_the_old_file(self):
        self.set_setting("write_mode", "auto")
        (self.folder() / "a.txt").write_text("old")
        with patch.object(files.os, "fsync", side_effect=OSError(28, "No space left on device")):
            self.assert_denied(self.save("a.txt"), "file_error", "No space")
        self.assertEqual([(each.name, each.read_text()) for each in self.folder().iterdir()], [("a.txt", "old")])
