"""The addon as pip installs it: into an Odoo that knows nothing of the checkout, and out of it again."""

import sys
import unittest

from devkit import addon, databases, process
from devkit.cache import scratch

from .harness import HOST, SOURCE, Database, log_for

LEFTOVERS = r"""
    SELECT relname::text FROM pg_class WHERE relname LIKE 'ai\_%%'
    UNION ALL SELECT key FROM ir_config_parameter WHERE key LIKE 'ai\_gate%%'
    UNION ALL SELECT name FROM ir_model_data WHERE module = 'ai_gate'
    UNION ALL SELECT model FROM ir_model WHERE model LIKE 'ai.%%'
"""
USE = """
def main(env):
    values = {"agent_id": env["ai.agent"].create({"name": "Robot"}).id, "supervisor_id": env.ref("base.user_admin").id}
    env["ai.agent.account"].create(values).action_create()
    pilot = env["res.users"].search([("login", "=", "pilot")])
    env["ir.config_parameter"].set_param("ai_gate.write_mode", "auto")
    env.ref("ai_gate.capability_navigate").enabled = False
    gate = env["ai.gate"].with_user(pilot)
    gate.call_tool("delete_record", {})
    return gate.call_tool("create_record", {"model": "res.partner", "values": {"name": "Stays"}})["status"]
"""
UNINSTALL = """
def main(env):
    env.ref("base.module_ai_gate").button_immediate_uninstall()
"""


class TestPackaging(unittest.TestCase):
    def pip(self, requirement, target):
        process.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, requirement])
        root = target / "odoo/addons" / addon.NAME
        return {path: (root / path).read_bytes() for path in addon.files(root)}

    def test_install_upgrade_and_uninstall(self):
        with scratch() as folder, databases.copy_of(HOST, databases.MAIL, log_for("packaging")) as instance:
            clone = addon.copy(folder / "any-name", HOST.series, SOURCE)
            from_folder = self.pip(clone, folder / "first")
            git = ["git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
            for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
                process.run([*git, *command])
            self.assertEqual(self.pip(f"git+file://{clone}", folder / "second"), from_folder)
            self.assertFalse({"scripts", "tests"} & {path.parts[0] for path in from_folder})

            database = Database(instance)
            instance.addons.append(folder / "second/odoo/addons")
            self.assertEqual(instance.install(addon.NAME), [])
            instance.shell(databases.SEED)
            self.assertEqual(instance.shell(USE), "ok")
            choices = "SELECT code, enabled FROM ai_capability WHERE code IN ('navigate', 'write') ORDER BY code"
            self.assertEqual(instance.install(addon.NAME, upgrade=True), [])
            self.assertEqual(database.sql(choices), [("navigate", False), ("write", True)])

            instance.shell(UNINSTALL)
            self.assertEqual(database.sql(LEFTOVERS, ()), [])
            self.assertEqual(database.sql("SELECT count(*) FROM res_partner WHERE name = 'Stays'"), [(1,)])
            robot = "SELECT u.active FROM res_users u JOIN res_partner p ON p.id = partner_id WHERE p.name = 'Robot'"
            self.assertEqual(database.sql(robot), [(False,)])
            self.assertNotIn(" ERROR ", process.read(instance.log))
