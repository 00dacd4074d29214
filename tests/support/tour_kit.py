"""Playing a tour beside real runs, with a hand in it from Python."""

from unittest.mock import patch

from odoo import api
from odoo.tests import HttpCase

from ..common import AiSetup
from .run_kit import RunKit

TOUR_SECONDS = 240


class TourCase(RunKit, AiSetup, HttpCase):
    browser_size = "1600x900"

    def setUp(self):
        super().setUp()
        self.bakery = self.env["res.partner"].create({"name": "Tour Bakery", "city": "Ghent", "is_company": True})

    def play(self, tour, user, *turns, cues=()):
        """Play a tour while the model gives these turns. Each `cue()` step calls the next of `cues` with an env."""
        cues = list(cues)

        @api.model
        def tour_cue(users, *args):
            cues.pop(0)(users.env(su=True), *args)

        self.model.script(*turns)
        with patch.object(self.registry["res.users"], "tour_cue", tour_cue, create=True), self.workers():
            self.start_tour("/web", f"ai_gate_{tour}", login=user.login, timeout=TOUR_SECONDS)
        self.assertEqual(cues, [], "The tour ended before its last cue.")

    def runs(self):
        return self.env["ai.run"].search([], order="id")

    def proposals(self):
        return self.env["ai.pending.write"].search([], order="id")
