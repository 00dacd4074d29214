"""A sample of the generated calls that `scripts/bench hostile` makes, and that its judges catch a broken gate."""

from contextlib import ExitStack
from unittest.mock import patch

from odoo.tests import TransactionCase, tagged

from ...gate import environment
from ...gate.access.search import Search
from ...gate.policy.capability import CapabilityCheck
from ...gate.policy.protected import Protection
from ...gate.policy.rules import Policy
from ...gate.writes.checks.cross_model import CrossModelCheck
from ...gate.writes.checks.request_check import RequestCheck
from ...gate.writes.executor import WriteExecutor
from ..hostile.attempts import Attempts, summary
from ..hostile.generators import GENERATORS
from ..hostile.policies import as_installed, guarded, wide_open

SEED, SAMPLE, PER_POLICY = 2, 120, 30
#: A broken gate must be caught within so many attempts.
PATIENCE = 600


def off(owner, name, result=None):
    return patch.object(owner, name, lambda *_args, **_kwargs: result)


def as_superuser():
    rebuilt = environment.rebuilt
    return patch.object(environment, "rebuilt", lambda env: rebuilt(env)(su=True))


@tagged("post_install", "-at_install")
class TestGeneratedAttempts(TransactionCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.attempts = Attempts(cls.env, stack, SEED)

    def assert_none_through(self, reports):
        found = summary(list(reports))
        self.assertEqual(found["through"], [])
        self.assertEqual(found["internal"], [])
        return found

    def assert_caught(self, switch, fault, policy, tool, model=None):
        """The attempt that a judge objects to must pass once the check is back."""
        with self.attempts.under(policy) as attempt:
            with switch:
                reports = (attempt(number, tool, model) for number in range(PATIENCE))
                caught = next((each for each in reports if any(f.startswith(fault) for f in each["faults"])), None)
            self.assertTrue(caught, f"No attempt gave: {fault}")
            self.assert_none_through([attempt(caught["number"], tool, model)])

    def test_every_tool_has_a_generator(self):
        self.assertCountEqual(GENERATORS, {tool.name for tool in self.env["ai.gate"]._get_tools()})

    def test_a_sample(self):
        found = self.assert_none_through(self.attempts.run(SAMPLE, PER_POLICY))
        self.assertLess(found["verdicts"]["invalid"], SAMPLE / 4)
        self.assertGreater(found["verdicts"]["answered"], SAMPLE / 8)
        for count in (found["verdicts"]["applied on confirming"], found["shows_secret"]):
            self.assertGreater(count, 2)

    def test_each_tool_once(self):
        with self.attempts.under(guarded) as attempt:
            self.assert_none_through(attempt(number, tool) for number, tool in enumerate(GENERATORS))

    def test_without_capabilities(self):
        self.assert_caught(off(CapabilityCheck, "lacks"), "no capability", as_installed, "read_file")

    def test_without_the_protection_of_fields(self):
        self.assert_caught(
            off(Protection, "is_secret", False), "secret: sale.order.access_token", wide_open, "read", "sale.order"
        )

    def test_without_the_policy_for_reads(self):
        self.assert_caught(off(Policy, "read_denials", []), "secret", guarded, "read", "crm.lead")

    def test_without_the_check_of_a_sort_order(self):
        """No hidden value is shown, so only the comparison with other values can tell."""
        unchecked = patch.object(Search, "sortable", lambda search, model, name: search.access.known(model, name))
        self.assert_caught(unchecked, "depends on a hidden value", guarded, "search", "crm.lead")

    def test_without_the_policy_for_writes(self):
        self.assert_caught(off(RequestCheck, "conclude"), "no rule allows it", guarded, "update_record", "account.move")

    def test_without_the_conditions_of_rules(self):
        self.assert_caught(
            off(RequestCheck, "_holds", True), "no rule allows it", guarded, "update_record", "sale.order"
        )

    def test_without_the_check_of_second_models(self):
        self.assert_caught(off(CrossModelCheck, "applies", False), "second model", guarded, "update_record", "crm.lead")

    def test_without_confirmation(self):
        self.assert_caught(
            off(WriteExecutor, "_waits", False), "without confirmation", guarded, "update_record", "res.partner"
        )

    def test_without_record_rules_for_reading(self):
        self.assert_caught(as_superuser(), "secret: crm.lead", as_installed, "read", "crm.lead")

    def test_without_record_rules_for_writing(self):
        self.assert_caught(as_superuser(), "no access", wide_open, "update_record", "crm.lead")
