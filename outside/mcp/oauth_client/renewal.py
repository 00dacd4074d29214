"""Keeping a sign-in alive. A refresh token may work only once, so of all workers only one at a time may use it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ....net.errors import OutsideError
from ....net.interrupt import Interrupt
from ..challenge import Challenge, scopes
from . import tokens
from .tokens import Client, Tokens
from .transport import REQUEST_SECONDS, Document, OAuthError, Transport

#: After this, a worker that began to renew is taken to have died.
LEASE_SECONDS = 3 * REQUEST_SECONDS
POLL_SECONDS = 0.1
#: The authorization server's ways to say that trying again will not help.
FINAL = ("invalid_grant", "invalid_client", "unauthorized_client", "invalid_scope", "invalid_target", "access_denied")


class SignInNeededError(OutsideError):
    def __init__(self, why: str) -> None:
        way_on = "A Settings user must open the server under AI > Configuration > MCP Servers, and sign in."
        super().__init__("sign_in", f"{why} {way_on}")


@dataclass(frozen=True)
class SignIn:
    client: Client
    tokens: Tokens
    #: By the client credentials grant, so new tokens need no refresh token.
    is_for_client: bool = False
    #: The last try to use it or to renew it was refused.
    is_refused: bool = False
    #: What the MCP server has asked for since.
    wanted_scope: str = ""
    #: While a worker is renewing it, when that worker's turn ends.
    leased_until: float = 0

    @classmethod
    def from_json(cls, stored: Document) -> "SignIn":
        return cls(**{**stored, "client": Client(**stored["client"]), "tokens": Tokens(**stored["tokens"])})

    @property
    def is_renewable(self) -> bool:
        return self.is_for_client or bool(self.tokens.refresh)


#: Changes the stored sign-in under a lock, commits, and gives it as it then is. None if it is gone.
Update = Callable[[Callable[[SignIn], SignIn]], SignIn | None]


class Renewal:
    """The `Bearer` of one session."""

    def __init__(self, transport: Transport, sign_in: SignIn, update: Update) -> None:
        self._transport = transport
        self._sign_in = sign_in
        self._update = update

    def token(self, interrupt: Interrupt) -> str:
        held = self._sign_in
        is_due = held.tokens.renew_at is not None and held.tokens.renew_at <= time.time()
        return self.renewed(interrupt) if held.is_refused or (is_due and held.is_renewable) else held.tokens.access

    def renewed(self, interrupt: Interrupt) -> str:
        stale = self._sign_in.tokens
        while not self._lease(stale):
            if self._sign_in.tokens != stale:
                return self.token(interrupt)
            interrupt.sleep(POLL_SECONDS)
        try:
            self._release(tokens=self._new_tokens(), is_refused=False)
        except OAuthError as error:
            if error.reason not in FINAL:
                self._release()
                raise
            is_spent = error.reason == "invalid_grant"
            self._release(tokens=replace(stale, refresh="") if is_spent else stale, is_refused=True)
            raise SignInNeededError(f"The sign-in to the MCP server has ended. {error.message}") from None
        return self._sign_in.tokens.access

    def refusal(self, challenge: Challenge) -> OutsideError:
        if challenge.lacks_scope:
            self._change(lambda stored: replace(stored, wanted_scope=scopes(stored.wanted_scope, challenge.scope)))
            return SignInNeededError(f"The MCP server asks for more access ({challenge.scope or 'it names no scope'}).")
        if challenge.status == 403:
            return OutsideError("forbidden", "The MCP server does not allow this to the account that is signed in.")
        refused = self._sign_in.tokens
        self._change(lambda stored: replace(stored, is_refused=True) if stored.tokens == refused else stored)
        return SignInNeededError("The MCP server refuses even a new token.")

    def _lease(self, stale: Tokens) -> bool:
        """Whether it is this worker's turn. It is not if another is renewing these tokens, or has done so."""
        is_taken = False

        def take(stored: SignIn) -> SignIn:
            nonlocal is_taken
            is_taken = stored.tokens == stale and stored.leased_until < time.time()
            return replace(stored, leased_until=time.time() + LEASE_SECONDS) if is_taken else stored

        self._change(take)
        return is_taken

    def _new_tokens(self) -> Tokens:
        held = self._sign_in
        if not held.is_renewable:
            raise OAuthError("It cannot be renewed.", "invalid_grant")
        if held.is_for_client:
            return tokens.for_client(self._transport, held.client, held.tokens.scope)
        return tokens.refreshed(self._transport, held.client, held.tokens)

    def _release(self, **outcome: Any) -> None:
        """Someone may have signed in anew meanwhile, and that counts."""
        lease = self._sign_in.leased_until
        self._change(
            lambda stored: replace(stored, leased_until=0, **outcome) if stored.leased_until == lease else stored
        )

    def _change(self, change: Callable[[SignIn], SignIn]) -> None:
        if not (changed := self._update(change)):
            raise SignInNeededError("Odoo has been signed out of the MCP server.")
        self._sign_in = changed
