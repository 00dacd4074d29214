"""The administrator's forms in a real browser."""

from odoo.tests import tagged

from ..support.model_server import listing
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourScreens(TourCase):
    def test_a_new_address_and_key_are_saved_together_and_a_model_is_picked(self):
        self.model.model_list = listing("m1", "big-model", "big-model-preview")
        self.play("provider", self.system)
        self.assertEqual(self.provider._address_and_key(), (f"{self.model.url}/moved", "new-key"))
        self.assertEqual(self.provider.model, "big-model")
        self.assertEqual(self.model.listings[-1].headers["authorization"], "Bearer new-key")

    def test_stop_all_ai_shows_for_as_long_as_it_is_on(self):
        def switch(value):
            return lambda env: env["ir.config_parameter"].set_param("ai_gate.stopped", value)

        self.play("stop_all", self.user, cues=[switch("True"), switch(False)])
