"""Customizations carried to another database."""

import base64
import json

from odoo.exceptions import UserError
from odoo.tests import tagged

from ...customize import building
from ..support.customize_kit import TIER, CustomizeCase, op


@tagged("post_install", "-at_install")
class TestExchange(CustomizeCase):
    def wizard(self, document):
        data = document if isinstance(document, bytes) else json.dumps(document).encode()
        wizard = self.env["ai.customization.import"].with_user(self.system).create({"file": base64.b64encode(data)})
        wizard.action_preview()
        return wizard

    def document(self, *customizations):
        return {"format": "ai_gate.customizations", "version": 1, "customizations": list(customizations)}

    def test_a_file_of_version_1_imports_once_and_exports_as_it_was(self):
        visit = {"kind": "model", "name": "x_visit", "label": "Visit", "fields": [], "chatter": False}
        document = self.document(
            {**visit, "editors": ["base.group_user"], "readers": []},
            {
                "kind": "field",
                "model": "x_visit",
                "name": "x_host",
                "label": "Hôte",
                "type": "many2one",
                "relation": "res.users",
            },
            {"kind": "view", "model": "x_visit", "type": "list", "operations": [op("add_column", "x_host")]},
            {
                "kind": "view",
                "model": "res.partner",
                "type": "form",
                "view": "base.view_partner_form",
                "operations": [op("require", "website")],
            },
        )
        wizard = self.wizard(json.dumps(document, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16"))
        self.assertIn("+Hôte (x_host)", wizard.card["preview"]["diff"])
        self.assertNotIn("x_visit", self.env)
        wizard.action_import()
        made = self.env["ai.customization"].with_user(self.system).search([], order="id")
        self.assertEqual(self.propose("export_customizations")["result"]["document"], document)
        self.assertEqual(made[2]._document(), self.document(*document["customizations"][:3]))
        again = self.wizard(document)
        again.action_import()
        self.assertEqual((made.search_count([]), again.seal), (4, False))
        self.assertIn("4 of its customizations are here already", again.card["preview"]["notes"][0])

    def test_a_field_or_a_model_travels_with_what_shows_it(self):
        field, shown = self.apply("add_field", **TIER, show_after="category_id")
        self.change(op("require", "website"))
        self.assertEqual(field._document(), self.document(field.spec, shown.spec))
        model = self.apply("add_model", label="Visit")
        later = self.apply("add_field", model="x_visit", label="Room", type="char", show_after="x_name")
        self.assertEqual(model._document(), self.document(model.spec, *later.mapped("spec")))

    def test_a_file_written_by_hand_imports_once_too(self):
        view = {"kind": "view", "model": "res.partner", "operations": [op("add_field", "Loyalty tier", target="Tags")]}
        for _time in range(2):
            self.wizard(self.document({"kind": "field", **TIER}, view)).action_import()
            self.assertEqual(self.env["ai.customization"].search_count([]), 2)

    def test_a_bad_or_foreign_file_names_the_cause(self):
        good = {"kind": "field", **TIER}
        for words, document in (
            ("not JSON: .* line 2", b'{\n"format"'),
            ("not JSON in UTF-8", b"\x80\x81"),
            ("not an export", [1]),
            ("not an export", {"format": "studio"}),
            ("version 2, and this AI Gate reads 1", {**self.document(good), "version": 2}),
            ("1 to 500", self.document()),
            ("Customization 2: Its kind", self.document(good, {"kind": ["code"]})),
            ("Customization 2: Unknown argument 'compute'", self.document(good, {**good, "compute": "1"})),
            (
                "Customization 2: There is no model 'fleet.vehicle'",
                self.document(good, {**good, "model": "fleet.vehicle"}),
            ),
        ):
            with self.subTest(words), self.assertRaisesRegex(UserError, words):
                self.wizard(document)

    def test_an_import_that_fails_midway_leaves_nothing(self):
        def fail(_builder, _step):
            raise UserError(self.env.user.name)

        view = {"kind": "view", "model": "res.partner", "operations": [op("add_field", "x_loyalty_tier")]}
        proposal = self.proposal(
            self.propose("import_customizations", document=self.document({"kind": "field", **TIER}, view))
        )
        self.patch(building.Builder, "_view", fail)
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.env["ai.customization"].search_count([])), ("failed", 0))
        self.assertNotIn("x_loyalty_tier", self.env["res.partner"]._fields)
        self.assertTrue(self.env["res.partner"].search([], limit=1).read())
