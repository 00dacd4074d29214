"""Installing another addon beside ours, and running its own Odoo tests."""

from devkit import odoo_log
from devkit.testing.odoo_suite import SKIPPED, STARTED
from devkit.testing.selection import members


class OtherAddon:
    def __init__(self, instance, folder):
        self.folder = folder
        instance.addons.append(folder.parent)
        self.status, output = instance.run(f"--init={folder.name}", f"--test-tags=/{folder.name}")
        self.entries = odoo_log.parse(output)

    def assert_passed(self, case):
        skips = [entry for entry in self.entries if SKIPPED.match(entry.message)]
        case.assertEqual("\n".join(map(str, [*odoo_log.complaints(self.entries), *skips])), "")
        case.assertEqual(self.status, 0)
        # Odoo's exit status is 0 even when nothing ran.
        written = [name for file in self.folder.glob("tests/test_*.py") for name in members(file) if "." in name]
        started = [found[1] for entry in self.entries if (found := STARTED.match(entry.message))]
        case.assertTrue(started, "No test ran.")
        case.assertCountEqual(started, written)
