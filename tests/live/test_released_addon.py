"""An addon that was written from a release's manual installs and works on the work tree's code."""

from support.model_server import ModelServer, call, say

from devkit import addon
from devkit.cache import scratch

from . import chromium, public_names
from .harness import HOST, SOURCE, LiveCase
from .other_addon import OtherAddon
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
        folder = addon.copy(instance.folder / "samples" / name, HOST.series, SOURCE / "tests/live/addons" / name)
        cls.sample = OtherAddon(instance, folder)

    def test_it_installs_and_all_its_own_tests_run_and_pass(self):
        self.sample.assert_passed(self)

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
