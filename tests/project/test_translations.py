"""The translations are whole and sound, and a run speaks its user's language."""

import ast
import re
from pathlib import Path

import polib

from odoo.tests import tagged

from ..common import AiCase
from ..support.model_server import call, say
from ..support.run_kit import RunKit

ROOT = Path(__file__).parents[2]
LANGUAGES = {"es_ES": "es", "pt_BR": "pt_BR"}
#: Placeholders and the names of tags.
KEPT = re.compile(r"%(?:\(\w+\))?[sd%]|</?\w+")
SCOPES = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp, ast.ListComp, ast.DictComp, ast.SetComp)


def translating_calls(node, scopes=()):
    """Each call of `_`, with the scopes around it."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_" and isinstance(node.args[0], ast.Constant):
        yield node, scopes
    for child in ast.iter_child_nodes(node):
        yield from translating_calls(child, (*scopes, node) if isinstance(node, SCOPES) else scopes)


@tagged("post_install", "-at_install")
class TestTranslations(RunKit, AiCase):
    def test_each_text_of_the_code_is_exported_and_finds_its_language(self):
        exported = {entry.msgid for entry in polib.pofile(str(ROOT / "i18n/ai_gate.pot"))}
        sources = [path for path in ROOT.rglob("*.py") if path.relative_to(ROOT).parts[0] not in ("tests", "scripts")]
        calls = [(path, *found) for path in sources for found in translating_calls(ast.parse(path.read_text()))]
        self.assertGreater(len(calls), 300)
        for path, node, scopes in calls:
            where = f"{path.name}:{node.lineno}"
            self.assertTrue(node.args[0].value in exported, f"{where}: run scripts/translations")
            has_self = re.search(r"\bself\b", ast.unparse(scopes[-1]))
            self.assertTrue(has_self or "translator(" in ast.unparse(scopes[0]), f"{where}: use translator(env)")
            if "translator(" not in ast.unparse(scopes[0]):
                names = {each.id for each in ast.walk(scopes[-1]) if isinstance(each, ast.Name)}
                self.assertNotIn("context", names, f"{where}: Odoo would look for the language in this variable")

    def test_translations_keep_placeholders_and_tags(self):
        for name in LANGUAGES.values():
            entries = polib.pofile(str(ROOT / f"i18n/{name}.po")).translated_entries()
            self.assertGreater(len(entries), 1_200)
            for entry in entries:
                self.assertCountEqual(KEPT.findall(entry.msgstr), KEPT.findall(entry.msgid), entry.msgstr)

    def test_a_capabilitys_labels_in_spanish(self):
        self.env["res.lang"]._activate_lang("es_ES")
        self.env["ir.module.module"]._load_module_terms(["ai_gate"], ["es_ES"])
        capabilities = self.env["ai.capability"].with_user(self.user).with_context(lang="es_ES")
        labels = {name: each["string"] for name, each in capabilities.fields_get(["enabled", "group_ids"]).items()}
        self.assertEqual(labels, {"enabled": "Habilitado", "group_ids": "Restringido a grupos"})

    def test_a_run_and_the_menu_speak_the_users_language(self):
        self.capability("shell").enabled = True
        for code, menu in (("es_ES", "Propuestas"), ("pt_BR", "Propostas")):
            self.env["res.lang"]._activate_lang(code)
            self.env["ir.module.module"]._load_module_terms(["ai_gate"], [code])
            self.user.lang = code
            self.rule("res.partner:city", read="deny")
            denied = call("search", {"model": "res.partner", "fields": ["city"]})
            self.ask(self.converse(self.user), denied, call("shell", {"command": "ls"}), say("No."))
            for word, result in zip(("política", "comando"), self.model.requests[-1].results, strict=True):
                self.assertIn(word, result)
            self.assertEqual(self.env.ref("ai_gate.menu_ai_pending_write").with_context(lang=code).name, menu)
