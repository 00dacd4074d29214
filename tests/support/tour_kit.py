"""Playing a tour beside real runs, with a hand in it from Python."""

from unittest.mock import patch

import requests

from odoo import api
from odoo.addons.bus.models.bus import dispatch
from odoo.addons.bus.websocket import WebsocketConnectionHandler
from odoo.tests import HttpCase
from odoo.tools.misc import Callbacks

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

    def _wait_remaining_requests(self, *args, **kwargs):
        """Odoo does not wait for a request that it has yet to accept, which would then break the next test.

        Connections are accepted in order, so once one of our own is answered, all of the browser's have their thread.
        """
        requests.get(f"{self.base_url()}/ai_gate/static/description/icon.png", timeout=TOUR_SECONDS).raise_for_status()
        super()._wait_remaining_requests(*args, **kwargs)

    def let_the_bus_work(self):
        """Under test Odoo refuses the websocket, and drops the post-commit hook that wakes it."""
        with self.registry.cursor() as cursor:
            cursor_class, commit = type(cursor), type(cursor).commit

        def commit_with_hooks(cursor):
            cursor.flush()
            hooks, cursor.postcommit = cursor.postcommit, Callbacks()
            commit(cursor)
            cursor.postcommit = hooks
            hooks.run()

        # It starts with the first websocket otherwise, and can miss a reply that comes at once.
        if not dispatch.is_alive():
            dispatch.start()
        self.patch(cursor_class, "commit", commit_with_hooks)
        self.patch(WebsocketConnectionHandler, "websocket_allowed", lambda request: True)

    def runs(self):
        return self.env["ai.run"].search([], order="id")

    def proposals(self):
        return self.env["ai.pending.write"].search([], order="id")
