"""Customizing and installing on a running server, through a real browser."""

import base64
import threading
from concurrent.futures import ThreadPoolExecutor

import requests
from support.model_server import ModelServer, call, say

from devkit import addon, databases

from . import chromium
from .harness import HOST, LiveCase, installed, log_for, wait_until

TIER = {"model": "res.partner", "label": "Loyalty tier", "type": "selection", "options": ["Bronze", "Gold"]}
IMPORT = """
def main(env, file):
    wizard = env["ai.customization.import"].with_user(env.ref("base.user_admin")).create({"file": file})
    wizard.action_preview()
    wizard.action_import()
    return env["res.partner"].with_user(env.ref("base.user_admin")).get_view()["arch"]
"""
#: Addons of the test's own: what each depends on, and what it does as it is installed. Odoo 17 commits that a
#: module is installed only with the next one, hence those in between.
FIXTURES = {
    "fixture_base": ([], ""),
    "fixture_between": (["fixture_base"], ""),
    "fixture_broken": (["fixture_between"], "raise ValueError('Out of order')"),
    "fixture_first": ([], ""),
    "fixture_second": (["fixture_first"], ""),
    "fixture_endless": (["fixture_second"], "import time; time.sleep(600)"),
}


class TestAltering(LiveCase):
    workers = 2

    @classmethod
    def before_start(cls, instance):
        for name, (depends, hook) in FIXTURES.items():
            folder = instance.folder / "fixtures" / name
            folder.mkdir(parents=True)
            manifest = {
                "name": name,
                "author": "Test",
                "license": "LGPL-3",
                "depends": ["base", *depends],
                "pre_init_hook": "hook",
            }
            (folder / "__manifest__.py").write_text(repr(manifest))
            (folder / "__init__.py").write_text(f"def hook(env):\n    {hook or 'pass'}\n")
        instance.addons.append(instance.folder / "fixtures")

    def setUp(self):
        super().setUp()
        self.model = ModelServer().__enter__()
        self.addCleanup(self.model.__exit__)
        provider = self.admin.call(
            "ai.provider", "create", {"name": "Scripted", "base_url": self.model.url, "model": "m1"}
        )
        self.addCleanup(self.admin.call, "ai.provider", "write", [provider], {"active": False})

    def form(self):
        return self.admin.call("res.partner", "get_views", [[False, "form"]])["views"]["form"]["arch"]

    def states(self, *names):
        return [
            state
            for (state,) in self.odoo.sql("SELECT state FROM ir_module_module WHERE name IN %s ORDER BY name", [names])
        ]

    def confirm_in_chat(self, page, text, tool, arguments):
        self.model.script(call(tool, arguments), say(f"Done: {text}"))
        page.ask(text)
        page.click(".o_ai_card[data-state=pending] .o_ai_confirm")

    def test_a_field_and_a_model_from_the_chat_to_another_database_and_back(self):
        self.admin.call("ai.capability", "write", [self.odoo.ref("ai_gate.capability_customize")], {"enabled": True})
        before = self.form()
        with chromium.opened(self.admin) as page:
            page.visit(f"/web#model=res.partner&view_type=form&id={self.odoo.ref('base.main_partner')}")
            page.click(".o_ai_systray")
            self.confirm_in_chat(
                page, "Add a Loyalty tier and show it after Tags", "add_field", {**TIER, "show_after": "Tags"}
            )
            page.see(".o_form_view .o_form_label", "Loyalty tier")
            page.see(".o_ai_run[data-state=done]", "Done: Add a Loyalty")
            self.confirm_in_chat(
                page, "Add visits", "add_model", {"label": "Visits", "fields": [{"label": "Day", "type": "date"}]}
            )
            page.see(".o_ai_run[data-state=done]", "Done: Add visits")
        with chromium.opened(self.user) as page:
            page.visit("/web")
            page.click(".o_navbar_apps_menu button")
            page.click(".o_app", "Visits")
            page.click(".o_list_button_add")
            page.fill(".o_field_widget[name=x_name] input", "The first")
            page.click(".o_form_button_save")
            wait_until(lambda: self.odoo.sql("SELECT x_name FROM x_visits") == [("The first",)], "the visit")
        customized = self.form()

        self.odoo.stop()
        self.assertEqual(self.odoo.instance.install(addon.NAME, upgrade=True), [])
        self.odoo.start()
        self.assertEqual(self.form(), customized)

        url = self.odoo.url + self.admin.call("ai.customization", "action_export", [])["url"]
        file = base64.b64encode(requests.get(url, cookies=self.admin.cookies, timeout=120).content).decode()
        saved, addons = installed("mail")
        with databases.copy_of(HOST, saved, log_for("second")) as second:
            second.addons.append(addons)
            self.assertIn('name="x_loyalty_tier"', second.shell(IMPORT, file=file))

        for made in self.admin.call("ai.customization", "search", []):
            self.admin.call(
                "ai.customization.undo",
                "action_confirm",
                [self.admin.call("ai.customization", "action_undo", [made])["res_id"]],
            )
        self.assertEqual(self.form(), before)

    def test_an_app_is_installed_from_the_chat_while_another_run_is_at_work(self):
        self.model.script(say("Half", hold=threading.Event()))
        other = self.user.call(
            "ai.conversation", "send", [self.user.call("ai.conversation", "start")], "A long question"
        )
        self.model.wait_for(1)
        self.model.script(call("install_modules", {"modules": ["Projects"]}), forever=say("All is well."))
        with chromium.opened(self.admin) as page:
            page.visit("/web")
            page.click(".o_ai_systray")
            page.ask("Set up Projects")
            page.click(".o_ai_card[data-state=pending] .o_ai_confirm")
            page.see(".o_ai_card[data-state=approved] .o_ai_installing", "modules are installed")
            page.see(".o_ai_card[data-state=applied] pre", "Installed: ", seconds=600)
            page.see(".o_ai_run[data-state=done]", "All is well.")
        self.assertEqual(self.states("project"), ["installed"])
        wait_until(lambda: self.user.value("ai.run", other, "answer") == "All is well.", "the other run")

    def test_a_failed_or_killed_install_says_what_did_install_and_leaves_nothing_waiting(self):
        self.admin.call("ir.module.module", "update_list")

        def propose(name):
            return self.admin.call("ai.gate", "call_tool", "install_modules", {"modules": [name]})["write_id"]

        broken = propose("fixture_broken")
        self.admin.call("ai.pending.write", "action_confirm", [broken])
        message = self.admin.value("ai.pending.write", broken, "message")
        self.assertRegex(message, "Out of order.* Installed: fixture_base.* Not installed: .*fixture_broken")

        endless = propose("fixture_endless")
        with ThreadPoolExecutor() as pool:
            pool.submit(self.admin.call, "ai.pending.write", "action_confirm", [endless])
            wait_until(lambda: self.states("fixture_first") == ["installed"], "the first module")
            self.odoo.kill_workers()
        wait_until(
            lambda: (
                self.user.call("ai.conversation", "panel_state") and self.states("fixture_endless") == ["uninstalled"]
            )
        )
        self.assertRegex(self.admin.value("ai.pending.write", endless, "message"), "midway.* Installed: fixture_first")
        self.assertEqual(self.odoo.sql("SELECT name FROM ir_module_module WHERE state LIKE 'to %%'", ()), [])
