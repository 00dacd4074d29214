from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError, ValidationError

from .. import options
from ..net.addresses import Guard
from ..net.errors import OutsideError
from ..net.interrupt import Interrupt
from ..outside.search import BACKENDS, Backend, Query
from ..outside.web import Web

DEFAULT_RESULTS = 5
MAX_RESULTS = 20


class AiSearchEngine(models.Model):
    _name = "ai.search.engine"
    _inherit = ["ai.endpoint.mixin"]
    _description = "AI Search Engine"
    _order = "sequence, id"

    sequence = fields.Integer(default=10)
    active = fields.Boolean(default=True)
    kind = fields.Selection(
        [("duckduckgo", "DuckDuckGo"), ("serper", "Serper"), ("searxng", "SearXNG")],
        default="duckduckgo",
        required=True,
    )
    max_results = fields.Integer(
        "Results", default=DEFAULT_RESULTS, required=True, help="The most that a search gives."
    )

    @api.model
    def _get_backends(self) -> dict[str, Backend]:
        """To add a back end, extend this and the selection."""
        return dict(BACKENDS)

    @api.constrains("kind", "max_results")
    def _check_engine(self) -> None:
        self._check_address()
        if not all(1 <= engine.max_results <= MAX_RESULTS for engine in self):
            raise ValidationError(_("A search gives between 1 and %s results.", MAX_RESULTS))

    @api.onchange("kind")
    def _onchange_kind(self) -> Any:
        return self._onchange_destination()

    def action_test(self) -> dict[str, Any]:
        self._check_settings_user()
        backend, query = self.ensure_one()._prepare("Odoo")
        try:
            hits = backend.search(Web(Guard(private=options.private_hosts()), Interrupt()), query)
        except OutsideError as error:
            return self._notification("danger", error.message)
        return self._notification("success", _("It works: a search for “Odoo” gave %s results.", len(hits)))

    def _needs_address(self) -> bool:
        return self._get_backends()[self.kind].needs_url

    def _destination(self) -> tuple[Any, ...]:
        return (*super()._destination(), self.kind)

    @api.model
    def _in_use(self) -> Any:
        # sudo: users search through the engine without reading it.
        return self.sudo().search([("active", "=", True)], limit=1)

    def _prepare(self, text: str) -> tuple[Backend, Query]:
        """With no engine, DuckDuckGo."""
        backend = self._get_backends()[self.kind or "duckduckgo"]
        url, key = self._address_and_key() if self else ("", "")
        if backend.needs_key and not key:
            raise UserError(_("The search engine has no API key. A user with Settings rights can add it."))
        return backend, Query(text, self.max_results or DEFAULT_RESULTS, url or backend.usual_url, key)
