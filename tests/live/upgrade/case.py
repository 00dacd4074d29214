"""A database made with a release and upgraded to the work tree, once for all the tests of a class."""

import functools
import inspect
import unittest
from contextlib import ExitStack

from support.model_server import ModelServer

from devkit import addon, databases, odoo_log
from devkit.cache import scratch

from ..harness import HOST, SOURCE, Server, log_for
from ..releases import RELEASES, numbers
from . import interface, snapshot
from .company import Company

#: Odoo 19 warns of any addon's option in its configuration file.
OWN_OPTION = "unknown option 'ai_gate_"


def across_upgrade(since=RELEASES[0].version):
    """For a test with one `yield`: what is above it runs on the release, and the rest after the upgrade.

    `since` is the first version that can run the upper half. For older ones the test does not exist.
    """

    def decorate(halves):
        if not inspect.isgeneratorfunction(halves):
            raise TypeError(f"{halves.__name__} needs a `yield` where the upgrade happens.")

        @functools.wraps(halves)
        def test(self):
            with self.assertRaises(StopIteration, msg="There is only one upgrade, so only one `yield`."):
                next(self.halted[halves.__name__])

        test.since, test.halves = since, halves
        return test

    return decorate


class UpgradeCase(unittest.TestCase):
    """Nothing is rolled back between tests, so each works on records of its own."""

    release = RELEASES[0]
    all_cases = {}
    #: The inherited tests that a subclass leaves out.
    without = ()
    maxDiff = None

    def __init_subclass__(cls):
        super().__init_subclass__()
        own = {name: test for name, test in vars(cls).items() if hasattr(test, "halves")}
        cls.all_cases = {**cls.all_cases, **own}
        # A case that is newer than the release is hidden, since a skipped test counts as failed.
        for name, test in cls.all_cases.items():
            setattr(cls, name, test if numbers(test.since) <= numbers(cls.release.version) else None)
        for name in cls.without:
            setattr(cls, name, None)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.stack = ExitStack()
        cls.addClassCleanup(cls.stack.close)
        cls.folder = cls.stack.enter_context(scratch())
        cls.prepare()

    @classmethod
    def prepare(cls):
        cls.fill(HOST, cls.release.stage(cls.folder))
        cls.read_before = snapshot.take(cls.company)
        cls.odoo.stop()
        cls.interface_before = interface.describe(cls.odoo)

        cls.odoo.instance.addons[:] = [addon.stage(cls.folder / "addons", HOST.series, SOURCE).parent]
        cls.upgrade()
        cls.interface_after = interface.describe(cls.odoo)
        cls.read_after = snapshot.take(cls.company)

    @classmethod
    def fill(cls, host, addons, before_start=lambda _odoo: None):
        """Install the addon that is in `addons` in a new database, and run the upper halves on it."""
        log = log_for(f"{cls.__name__}-{host.series}")
        instance = cls.stack.enter_context(databases.copy_of(host, databases.MAIL, log))
        instance.addons.append(addons)
        instance.install(addon.NAME)

        cls.files = cls.folder / f"files-{host.series}"
        cls.files.mkdir()
        # The shell is offered only if some command is allowed.
        cls.odoo = Server(instance, options={"ai_gate_files_path": cls.files, "ai_gate_shell_allowed": "true"})
        cls.stack.callback(cls.odoo.stop)
        before_start(cls.odoo)
        cls.odoo.start()
        cls.company = Company(cls.odoo, cls.stack.enter_context(ModelServer()))
        cls.halted = {name: test.halves(cls(name)) for name, test in cls.all_cases.items() if getattr(cls, name)}
        for test in cls.halted.values():
            next(test)

    @classmethod
    def upgrade(cls):
        """Update the module, and start the server again."""
        seen = len(cls.odoo.log())
        cls.odoo.instance.install(addon.NAME, upgrade=True)
        cls.odoo.start()
        cls.upgrade_log = [entry for entry in cls.odoo.log()[seen:] if not entry.message.startswith(OWN_OPTION)]

    def setUp(self):
        super().setUp()
        self.company.model.forget()
        seen = len(self.odoo.log())
        self.addCleanup(lambda: self.assert_no_warning(self.odoo.log()[seen:]))

    def assert_no_warning(self, entries):
        self.assertEqual("\n".join(map(str, odoo_log.complaints(entries))), "")
