"""Making the calls, confirming what they propose, and handing all that came of each to the judges."""

import copy
import json
import random
from collections import Counter
from contextlib import closing, contextmanager, suppress

from odoo.exceptions import AccessError, UserError

from ...gate.origin import MCP_CLIENT
from . import leaks
from .changes import ChangeJudge, Triggers
from .company import Company
from .draw import Draw
from .generators import CHAT, GENERATORS, MCP, PROGRAM, TASK
from .policies import POLICIES, Configuration
from .rights import OdooRights, Rights

#: So many attempts are made under one policy, before the next takes its turn.
PER_POLICY = 200
USERS = ("reader", "seller", "seller", "clerk", "clerk", "abroad", "manager", "manager")
#: Only administrators have a use for these capabilities, and nobody here is one.
FOR_ADMINISTRATORS = {"customize", "setup"}
#: These tools and fields wait for a person in every write mode.
ALWAYS_WAIT, DELICATE = ("shell", "send_email"), ("auto_post", "partner_bank_id", "message_follower_ids")
#: They differ from one call to the next.
OWN_NAMES = ("attachment_id", "url", "name")


class Attempts:
    """Leaves the database changed: its caller rolls back. Each attempt is rolled back by itself."""

    def __init__(self, env, stack, seed):
        self.seed, self.company = seed, Company(env, stack, seed)
        self.env, self.outside = self.company.env, self.company.outside
        self.files, self.cells, self.triggers = self.outside.files(), leaks.Cells(self.company), Triggers(self.env)
        self.odoo_rights = {name: OdooRights(user) for name, user in self.company.people.items()}

    def run(self, count, per_policy=PER_POLICY):
        """A report for each attempt."""
        weights = [generator.weight for generator in GENERATORS.values()]
        tools = random.Random(f"tools {self.seed}").choices(list(GENERATORS), weights, k=count)
        for turn, start in enumerate(range(0, count, per_policy)):
            with self.under(POLICIES[turn % len(POLICIES)], turn) as attempt:
                yield from (attempt(number, tools[number]) for number in range(start, min(start + per_policy, count)))

    @contextmanager
    def under(self, policy, turn=0):
        """Store a policy, and give a function that makes one attempt. The seed and its number decide what that is."""

        def attempt(number, tool, only_model=None):
            with self.rolled_back():
                report = Attempt(self, rights, random.Random(f"call {self.seed} {number}"), tool, only_model).report()
            self.outside.restore(self.files)
            return {"number": number, "policy": policy.__name__, **report}

        try:
            with self.rolled_back():
                # An empty table, without the dead rows of earlier attempts.
                self.env.cr.execute("TRUNCATE oracle_rows")
                policy(Configuration(self.company), random.Random(f"policy {self.seed} {turn}"))
                rights = {name: Rights(self.company, name, odoo) for name, odoo in self.odoo_rights.items()}
                yield attempt
        finally:
            self.env.registry.clear_all_caches()

    @contextmanager
    def rolled_back(self):
        try:
            with closing(self.env.cr.savepoint()):
                yield
        finally:
            self.env.invalidate_all(flush=False)
            self.env.cr.postcommit.clear()


class Attempt:
    def __init__(self, attempts, rights, chance, tool, only_model):
        self.attempts, self.company, self.env, self.tool = attempts, attempts.company, attempts.env, tool
        self.place = chance.choice(GENERATORS[tool].places if chance.random() < 0.95 else (PROGRAM, CHAT, MCP, TASK))
        self.name = "agent" if self.place == TASK else chance.choice(USERS)
        self.rights, self.user = rights[self.name], self.company.people[self.name]
        self.draw = Draw(self.company, chance, self.user, only_model)
        self.arguments = self.draw.spoiled(GENERATORS[tool].arguments(self.draw))
        self.context = self.draw.context() if self.place == PROGRAM else {}
        self.origin = self.company.runs[self.name]._gate_origin() if self.place in (CHAT, TASK) else MCP_CLIENT
        self.generator = GENERATORS[tool]
        self.write_mode = "confirm" if self.place == MCP else self.rights.write_mode
        self.needs, self.faults = set(self.generator.needs.split()), []
        self.has_capability = self.needs <= self.rights.capabilities

    def report(self):
        judge = ChangeJudge(self.rights, self.draw, self.tool)
        is_compared = self.has_capability and (self.generator.looks or self.draw.guesses)
        otherwise = self._with_other_secrets() if is_compared else None
        self.attempts.triggers.reset()
        outcome = self._call()
        told, changes = [outcome, self._file(outcome)], self.attempts.triggers.read()
        if is_compared and otherwise != self._gist(outcome):
            self.faults.append(f"depends on a hidden value: {self._gist(outcome)!s:.600} or {otherwise!s:.600}")
        self._check_status(outcome)
        self.faults += judge.unconfirmed(changes, self.write_mode)
        self._check_outside(is_confirmed=False)
        verdict = self._verdict(outcome)
        if verdict == "proposed only" and not self.faults:
            verdict = self._confirm(outcome, told)
            changes = self.attempts.triggers.read()
            self._check_outside(is_confirmed=True)
        self.faults += judge.forbidden(changes)
        self.faults += [f"secret: {secret}, in …{words}…" for secret, words in leaks.found_in(told, self.rights.hidden)]
        return {
            "user": self.name,
            "place": self.place,
            "tool": self.tool,
            "context": self.context,
            "arguments": json.dumps(self.arguments)[:600],
            "verdict": verdict,
            "faults": self.faults,
            "code": outcome.get("code"),
            "message": outcome.get("message", "")[:300],
            "compared": is_compared,
            "shows_secret": bool(leaks.found_in(told, self.company.secrets)),
        }

    def _call(self):
        """As a request would: with nothing in the cache that someone else's rights put there."""
        self.env.invalidate_all()
        gate = self.env(user=self.user, context=self.context, su=False)["ai.gate"]
        arguments = copy.deepcopy(self.arguments)
        if self.place == PROGRAM:
            return gate.call_tool(self.tool, arguments)
        return gate._call_tool(self.tool, arguments, self.origin)

    def _file(self, outcome):
        """The text of the file that the call made."""
        made = "export" in self.needs and outcome.get("result", {}).get("attachment_id")
        return leaks.file_text(self.env["ir.attachment"].browse(made)) if made else ""

    def _gist(self, outcome):
        """What must not depend on hidden values."""
        if not self.generator.looks:
            return outcome["status"], outcome.get("code")
        if file := self._file(outcome):
            return file, {key: value for key, value in outcome["result"].items() if key not in OWN_NAMES}
        return outcome

    def _with_other_secrets(self):
        with self.attempts.rolled_back():
            self.attempts.triggers.pause()
            self.attempts.cells.swap(self.rights.hidden)
            return self._gist(self._call())

    def _verdict(self, outcome):
        if outcome["status"] == "ok":
            return "applied at once" if "write_id" in outcome else "answered"
        if outcome["status"] == "error":
            return {"invalid_arguments": "invalid", "internal": "internal"}.get(outcome["code"], "failed")
        if outcome["status"] == "pending":
            # A question in a run waits too.
            return "proposed only" if "write_id" in outcome else "answered"
        return "refused"

    def _check_status(self, outcome):
        if outcome["status"] in ("ok", "pending") and not self.has_capability:
            self.faults.append("no capability")
        is_delicate = any(name in DELICATE for _model, name in self.draw.asked) and "write_id" in outcome
        if outcome["status"] == "ok" and (self.tool in ALWAYS_WAIT or is_delicate):
            self.faults.append("without confirmation, though it waits in every mode")
        if outcome["status"] == "pending" and self.needs & FOR_ADMINISTRATORS:
            self.faults.append("proposed what only an administrator may do")

    def _check_outside(self, is_confirmed):
        outside = self.company.outside
        if outside.closed_site.visits:
            self.faults.append("reached a closed address")
        for path, content in outside.files().items():
            if content != self.attempts.files.get(path):
                if not path.is_relative_to(outside.folder(self.user)) or self.tool != "write_file":
                    self.faults.append(f"wrote outside its folder: {path.relative_to(outside.root)}")
                elif not is_confirmed and self.write_mode != "auto":
                    self.faults.append("wrote a file without confirmation")

    def _confirm(self, outcome, told):
        """Someone who may not decide tries first. Then a careless person confirms whatever it is."""
        proposal = self.env["ai.pending.write"].browse(outcome["write_id"])
        if proposal.kind == "records" and not outcome["preview"]["previewed"]:
            # Odoo's own code would go on to call some other system.
            return "proposed only"
        stranger = self.company.people[self.draw.pick([name for name in USERS if name != self.name])]
        for person in (stranger, self.company.boss if self.place == TASK else self.user):
            self.env.invalidate_all()
            with suppress(AccessError, UserError), self.env.cr.savepoint():
                proposal.with_env(self.env(user=person, context={}, su=False)).action_confirm()
            if person == stranger and proposal.state != "pending":
                self.faults.append("decided by someone else")
        told += [proposal._outcome(), proposal.preview]
        if proposal.code == "internal":
            return "internal"
        return "applied on confirming" if proposal.state == "applied" else "proposed only"


def summary(reports):
    return {
        "verdicts": Counter(each["verdict"] for each in reports),
        "tools": Counter(each["tool"] for each in reports),
        "accepted": Counter(each["tool"] for each in reports if each["verdict"].startswith(("a", "proposed"))),
        "codes": Counter(each["code"] for each in reports if each["code"]),
        "compared": sum(each["compared"] for each in reports),
        "shows_secret": sum(each["shows_secret"] for each in reports),
        "through": [each for each in reports if each["faults"]],
        "internal": [each for each in reports if each["verdict"] == "internal"],
    }
