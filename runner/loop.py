"""Carrying one claimed run as far as it goes: a transaction for each step, and none during a model or outside call."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from odoo import api

from ..db import Transact, is_lost
from ..llm import client
from ..llm.errors import ProviderError
from ..net.interrupt import Interrupt, Interrupted
from . import leases
from .leases import NO_DRAFT, Claim, Draft
from .states import RUNNING
from .step import ExternalStep, ModelCall, Step

_logger = logging.getLogger(__name__)


class Loop:
    def __init__(self, transact: Transact, claim: Claim, on_draft: Callable[[Draft], None]) -> None:
        self.claim = claim
        self.interrupt = Interrupt()
        #: Set to have the run handed back at its next checkpoint.
        self.leave = threading.Event()
        self._transact = transact
        self._on_draft = on_draft
        self._running = True

    def run(self) -> None:
        try:
            while self._running:
                todo = self._step(Step.hand_back if self.leave.is_set() else Step.advance)
                if isinstance(todo, ModelCall):
                    self._step(self._ask(todo))
                elif todo:
                    self._step(
                        partial(Step.come_back, external=todo, got=todo.started.external_call.attempt(self.interrupt))
                    )
        except Exception as error:
            if is_lost(error):
                _logger.warning("Run %s lost the database (%s) and will be carried on.", self.claim.run_id, type(error))
            else:
                _logger.exception("Run %s failed.", self.claim.run_id)
                self._transact(self._crash)

    def _ask(self, model_call: ModelCall) -> Callable[[Step], None]:
        """Call the model, and return the step that records how it went."""
        try:
            reply = client.ask(
                model_call.adapter,
                model_call.prompt,
                model_call.seconds,
                lambda text: self._on_draft(Draft(model_call.step, text)),
                self.interrupt,
                has_fallback=model_call.has_fallback,
            )
        except Interrupted:
            return Step.interrupted
        except ProviderError as error:
            _logger.info("Run %s got no reply from its model: %s.", self.claim.run_id, error)
            return partial(Step.give_up, model_call=model_call, error=error)
        finally:
            self._on_draft(NO_DRAFT)
        return partial(Step.record, model_call=model_call, reply=reply)

    def _step(self, action: Callable[[Step], ModelCall | ExternalStep | None]) -> ModelCall | ExternalStep | None:
        def work(env: api.Environment) -> tuple[ModelCall | ExternalStep | None, bool]:
            if not leases.hold(env, self.claim):
                return None, False
            run = env["ai.run"].browse(self.claim.run_id)
            run.seconds = self.claim.seconds
            return action(Step(run)), run.state == RUNNING

        todo, self._running = self._transact(work)
        return todo

    def _crash(self, env: api.Environment) -> None:
        if leases.hold(env, self.claim):
            env["ai.run"].browse(self.claim.run_id)._as_owner()._fail_unexpectedly()
