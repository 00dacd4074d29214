"""What an exception inside a tool means for its caller."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg2
from psycopg2 import errorcodes

from odoo import _, api
from odoo.exceptions import AccessError, MissingError, RedirectWarning, UserError

from ..db import is_collision
from ..net.errors import REFUSALS, OutsideError
from .verdict import Denial, Failed, Invalid, Refused

_logger = logging.getLogger(__name__)

MESSAGE_CHARS = 1_000
UNSEARCHABLE = "Odoo cannot search a computed field of this filter in that way. Read the field and compare instead."


def as_denial(error: OutsideError) -> Denial:
    return (Refused if error.code in REFUSALS else Failed)(error.code, error.message)


def _is_from_search_method(error: Exception) -> bool:
    """Many of them know only one operator or value, and say so by raising."""
    return any(frame.f_code.co_name == "determine_domain" for frame, _line in traceback.walk_tb(error.__traceback__))


class Faults:
    def __init__(self, env: api.Environment) -> None:
        self.env = env

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Only a `Denial` or a collision leaves this block. It goes outside a savepoint, as wording takes queries."""
        try:
            yield
        except Denial:
            raise
        except Exception as error:
            if is_collision(error):
                raise
            raise self._denial(error) from error

    def _denial(self, error: Exception) -> Denial:
        if isinstance(error, OutsideError):
            return as_denial(error)
        if isinstance(error, UserError | RedirectWarning):
            message = " ".join(str(error.args[0]).split())[:MESSAGE_CHARS]
            if isinstance(error, AccessError):
                return Refused("access", message)
            return Failed("not_found" if isinstance(error, MissingError) else "odoo_error", message)
        if isinstance(error, psycopg2.IntegrityError):
            return Failed("odoo_error", self._constraint(error))
        if isinstance(error, psycopg2.Error) and error.pgcode == errorcodes.QUERY_CANCELED:
            return Refused("limit", _("The query took too long and was stopped. Narrow it with more filters."))
        if isinstance(error, NotImplementedError) and _is_from_search_method(error):
            return Invalid(UNSEARCHABLE)
        _logger.warning("A tool call failed.", exc_info=error)
        # The exception's own text can quote any value.
        return Failed("internal", _("Odoo could not carry this out (%s). Nothing was changed.", type(error).__name__))

    def _constraint(self, error: psycopg2.IntegrityError) -> str:
        """PostgreSQL's own message quotes the whole row."""
        diag = error.diag
        model = next((model for model in self.env.values() if model._table == diag.table_name), None)
        name = model._name if model is not None else diag.table_name
        if error.pgcode == errorcodes.NOT_NULL_VIOLATION:
            return str(_("%(model)s needs a value for %(field)s.", model=name, field=diag.column_name))
        if error.pgcode == errorcodes.FOREIGN_KEY_VIOLATION:
            return str(_("The record is still used by %s. Archive it instead of deleting it.", name))
        # sudo: a constraint's message is text of Odoo's, written for every user.
        known = self.env["ir.model.constraint"].sudo().search([("name", "=", diag.constraint_name)], limit=1)
        return str(
            known.message or _("%(model)s breaks the constraint %(name)s.", model=name, name=diag.constraint_name)
        )
