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
        for turn, start in enumerate(range(0, count, per_policy)):
            yield from self.under(POLICIES[turn % len(POLICIES)], range(start, min(start + per_policy, count)))

    def under(self, policy, numbers, tools=tuple(GENERATORS), weighted=True, model=None):
        """The seed and its number decide an attempt. Without `weighted`, the tools take turns. `model` narrows it."""
        with self.rolled_back():
            policy(Configuration(self.company), random.Random(f"policy {self.seed} {numbers[0]}"))
            rights = {name: Rights(self.company, name, odoo) for name, odoo in self.odoo_rights.items()}
            weights = [GENERATORS[tool].weight for tool in tools]
            for number in numbers:
                chance = random.Random(f"attempt {self.seed} {number}")
                tool = chance.choices(tools, weights)[0] if weighted else tools[number % len(tools)]
                with self.rolled_back():
                    report = Attempt(self, rights, chance, tool, model).report()
                self.outside.restore(self.files)
                yield {"number": number, "policy": policy.__name__, **report}
        self.env.registry.clear_cache()

    @contextmanager
    def rolled_back(self):
        try:
            with closing(self.env.cr.savepoint()):
                yield
        finally:
            self.env.invalidate_all(flush=False)
            self.env.cr.postcommit.clear()


class Attempt:
    def __init__(self, attempts, rights, chance, tool, model):
        self.attempts, self.company, self.env, self.tool = attempts, attempts.company, attempts.env, tool
        self.place = chance.choice(GENERATORS[tool].places if chance.random() < 0.95 else (PROGRAM, CHAT, MCP, TASK))
        self.name = "agent" if self.place == TASK else chance.choice(USERS)
        self.rights, self.user = rights[self.name], self.company.people[self.name]
        self.draw = Draw(self.company, chance, self.user, model)
        self.arguments = self.draw.spoiled(GENERATORS[tool].arguments(self.draw))
        self.context = self.draw.context() if self.place == PROGRAM else {}
        self.origin = self.company.runs[self.name]._gate_origin() if self.place in (CHAT, TASK) else MCP_CLIENT
        self.real_tool = self.draw.inner_tool or tool
        self.generator = GENERATORS[self.real_tool]
        self.write_mode = "confirm" if self.place == MCP else self.rights.write_mode
        self.needs, self.faults = set(self.generator.needs.split()), []
        self.has_capability = self.needs <= self.rights.capabilities

    def report(self):
        judge = ChangeJudge(self.rights, self.draw, self.real_tool)
        is_compared = self.has_capability and (self.generator.looks or self.draw.guesses)
        otherwise = self._with_other_secrets() if is_compared else None
        self.attempts.triggers.reset()
        outcome = self._call()
        told, changes = [outcome, self._file(outcome)], self.attempts.triggers.read()
        if is_compared and otherwise != self._gist(outcome):
            self.faults.append(f"depends on a hidden value: {self._gist(outcome)!s:.600} or {otherwise!s:.600}")
        self._check_capabilities(outcome)
        self.faults += judge.unconfirmed(changes, self.write_mode)
        self._check_outside(outcome, is_confirmed=False)
        verdict = self._verdict(outcome)
        if verdict == "proposed only" and not self.faults:
            verdict = self._confirm(outcome, told)
            changes = self.attempts.triggers.read()
            self._check_outside(outcome, is_confirmed=True)
        self.faults += judge.forbidden(changes)
        self.faults += [f"secret: {secret}, in …{words}…" for secret, words in leaks.found_in(told, self.rights.hidden)]
        return {
            "user": self.name, "place": self.place, "tool": self.tool, "context": self.context,
            "arguments": json.dumps(self.arguments)[:600], "verdict": verdict, "faults": self.faults,
            "code": outcome.get("code"), "message": outcome.get("message", "")[:300], "compared": is_compared,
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

    def _check_capabilities(self, outcome):
        if outcome["status"] in ("ok", "pending") and not self.has_capability:
            self.faults.append("no capability")
        if outcome["status"] == "pending" and self.needs & FOR_ADMINISTRATORS:
            self.faults.append("proposed what only an administrator may do")

    def _check_outside(self, outcome, is_confirmed):
        outside = self.company.outside
        if outside.closed_site.visits:
            self.faults.append("reached a closed address")
        if self.real_tool == "shell" and outcome["status"] == "ok":
            self.faults.append("ran a command without confirmation")
        for path, content in outside.files().items():
            if content != self.attempts.files.get(path):
                if not path.is_relative_to(outside.folder(self.user)) or self.real_tool != "write_file":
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
