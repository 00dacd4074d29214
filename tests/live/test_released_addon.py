"""An addon that was written from a release's manual installs and works on the work tree's code."""

from model_server import ModelServer, call, say

from devkit import addon, odoo_log
from devkit.cache import scratch
from devkit.testing.odoo_suite import SKIPPED, STARTED
from devkit.testing.selection import members

from . import chromium, public_names
from .harness import HOST, SOURCE, LiveCase
from .releases import RELEASES, for_each_release

#: For Odoo's shell. An old path need not be a file, so only importing it tells.
IMPORT = """
def main(env, statements):
    failures = []
    for statement in statements:
        try:
            exec(statement, {})
        except Exception as error:
            failures.append(f"{statement}: {error!r}")
    return failures
"""


class TestReleasedAddon(LiveCase):
    release = RELEASES[0]
    maxDiff = None

    @classmethod
    def before_start(cls, instance):
        name = cls.release.sample_addon
        cls.sample = addon.copy(instance.folder / "samples" / name, HOST.series, SOURCE / "tests/live/addons" / name)
        instance.addons.append(cls.sample.parent)
        cls.status, output = instance.run(f"--init={name}", f"--test-tags=/{name}")
        cls.entries = odoo_log.parse(output)

    def test_it_installs_and_all_its_own_tests_run_and_pass(self):
        skips = [entry for entry in self.entries if SKIPPED.match(entry.message)]
        self.assertEqual("\n".join(map(str, [*odoo_log.complaints(self.entries), *skips])), "")
        self.assertEqual(self.status, 0)
        # Odoo's exit status is 0 even when nothing ran.
        written = [name for file in self.sample.glob("tests/test_*.py") for name in members(file) if "." in name]
        started = [found[1] for entry in self.entries if (found := STARTED.match(entry.message))]
        self.assertTrue(started, "No test ran.")
        self.assertCountEqual(started, written)

    def test_each_offered_name_is_importable_by_its_old_path(self):
        with scratch() as folder:
            offered = public_names.offered(self.release, self.release.export(folder))
        statements = []
        for module, names in offered.items():
            self.assertTrue(names, f"Found no name in {module}.")
            path = f"odoo.addons.{addon.NAME}.{module}"
            package, _dot, last = path.rpartition(".")
            statements += [f"from {package} import {last}", *(f"from {path} import {name}" for name in names)]
        self.assertEqual(self.odoo.instance.shell(IMPORT, statements=statements), [])

    def test_the_chat_shows_its_tools_label(self):
        with ModelServer() as model, chromium.opened(self.user) as page:
            self.admin.call("ai.provider", "create", {"name": "Scripted", "base_url": model.url, "model": "m1"})
            model.script(call("count", {"model": "res.partner"}), say("Quite a few."))
            page.visit("/web")
            page.click(".o_ai_systray")
            page.ask("How many contacts?")
            page.see(".o_ai_run[data-state=done]", "Quite a few.")
            self.assertIn("Tally the Acme way", page.run("document.querySelector('.o_ai_run').textContent"))


load_tests = for_each_release(TestReleasedAddon)
