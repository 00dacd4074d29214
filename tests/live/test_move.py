"""What the addon stored on Odoo 17 opens whole, and goes on working, on Odoo 18.

The upper half of each case runs on both. The addon's rows from 17 then replace those on 18, where the addon is
updated and the lower half runs. The cases of `test_upgrade.py` are taken over.
"""

from dataclasses import replace

from devkit import addon, hosts, odoo_log
from devkit.inside.run_unittest import NotApplicable

from . import test_upgrade
from .harness import HOST, SOURCE
from .releases import RELEASES
from .upgrade import snapshot, transplant
from .upgrade.case import across_upgrade
from .upgrade.snapshot import losses


class TestMove(test_upgrade.TestUpgrade):
    release = replace(RELEASES[-1], version=test_upgrade.VERSION)
    without = (
        # These are about a release's code.
        "test_models_fields_xml_ids_and_routes_are_all_there",
        "test_public_methods_take_the_same_arguments",
        "test_the_version_goes_from_the_releases_to_the_manifests",
        "test_tools_take_the_same_arguments",
        "test_a_pilot_from_the_dialog_becomes_a_record_that_can_be_ended",
        # These become out of date: the one is for a form that has changed, and the other holds the id of an `ir.model`.
        "test_a_waiting_customization_confirms",
        "test_a_waiting_note_and_activity_confirm",
    )

    @classmethod
    def prepare(cls):
        old, new = (addon.stage(cls.folder / str(series), series, SOURCE).parent for series in (17, HOST.series))
        cls.fill(hosts.choose(17), old, transplant.align_ids)
        cls.read_before, cls.old = snapshot.take(cls.company), cls.odoo
        cls.old.stop()

        cls.fill(HOST, new, transplant.align_ids)
        cls.odoo.stop()
        transplant.transplant(cls.old, cls.odoo)
        cls.odoo.sql("UPDATE ai_provider SET base_url = %s", [cls.company.model.url])
        cls.rows_before = transplant.rows_of(cls.odoo)
        cls.upgrade()
        cls.rows_after = transplant.rows_of(cls.odoo)
        cls.read_after = snapshot.take(cls.company)

    def test_the_tables_have_the_same_columns(self):
        self.assertIn(("ai_run", "state", "varchar", "NO"), transplant.columns(self.old))
        self.assertEqual(transplant.columns(self.odoo), transplant.columns(self.old))

    def test_the_update_changes_no_row(self):
        self.assertTrue(self.rows_before["ai_pending_write"])
        before, after = (
            {table: [row | dict.fromkeys(snapshot.UNCOMPARED) for row in own] for table, own in rows.items()}
            for rows in (self.rows_before, self.rows_after)
        )
        self.assertEqual(losses(before, after), [])

    def test_all_that_people_could_read_is_the_same(self):
        """The same records, and the same conversations. The links to Odoo's own tables hold other ids."""
        for login, expected in test_upgrade.READ.items():
            before, after = self.read_before[login], self.read_after[login]
            for name in expected:
                self.assertTrue(before[name], name)
                self.assertEqual(after[name].keys(), before[name].keys(), name)
            self.assertEqual(losses(before["thread"], after["thread"]), [])

    def test_the_upgrade_logs_no_warning(self):
        """But for the one about the view that no longer fits."""
        [warning] = odoo_log.complaints(self.upgrade_log)
        self.assertRegex(warning.message, r"res\.partner\.bank\.form \(AI customization\).* is archived")

    def customize(self, tool, **arguments):
        proposal = self.company.propose(tool, self.company.technician, **arguments)
        self.company.confirm(proposal, self.company.technician)
        return proposal

    def arch(self, model, view_type):
        return self.company.technician.call(model, "get_views", [[False, view_type]])["views"][view_type]["arch"]

    @across_upgrade()
    def test_a_waiting_change_to_a_form_that_has_changed_must_be_asked_again(self):
        company, technician, model = self.company, self.company.technician, "res.partner.category"
        field = {"model": model, "label": "Shelf", "type": "char", "show_after": "name"}
        proposal = company.propose("add_field", technician, **field)
        yield
        technician.call("ai.pending.write", "action_confirm", [proposal])
        self.assertEqual(technician.value("ai.pending.write", proposal, "state"), "stale")
        self.assertNotIn("x_shelf", self.arch(model, "form"))
        self.customize("add_field", **field)
        self.assertIn('name="x_shelf"', self.arch(model, "form"))

    @across_upgrade()
    def test_a_custom_model_opens_with_its_list_and_its_chatter(self):
        technician = self.company.technician
        self.customize("add_model", label="Oven", fields=[{"label": "Heat", "type": "integer"}], chatter=True)
        self.customize("add_field", model="x_oven", label="Brand", type="char")
        column = {"op": "add_column", "field": "x_brand"}
        self.customize("change_view", model="x_oven", type="list", operations=[column])
        yield
        self.assertRegex(self.arch("x_oven", "list"), r"(?s)^<list.*x_heat.*x_brand")
        self.assertIn("<chatter/>", self.arch("x_oven", "form"))
        [action] = technician.call("ir.actions.act_window", "search_read", [("res_model", "=", "x_oven")], ["views"])
        self.assertEqual(action["views"], [[False, "list"], [False, "form"]])

    @across_upgrade()
    def test_a_column_in_one_of_odoos_lists_stays_and_undoes(self):
        technician, model = self.company.technician, "res.country"
        column = {"op": "add_column", "field": "phone_code"}
        proposal = self.customize("change_view", model=model, type="list", operations=[column])
        yield
        self.assertIn('name="phone_code"', self.arch(model, "list"))
        [made] = technician.call("ai.customization", "search", [("proposal_id", "=", proposal)])
        dialog = technician.call("ai.customization", "action_undo", [made])
        technician.call(dialog["res_model"], "action_confirm", [dialog["res_id"]])
        self.assertNotIn('name="phone_code"', self.arch(model, "list"))

    @across_upgrade()
    def test_a_column_in_a_forms_lines_stays(self):
        column = {"op": "add_column", "field": "create_date"}
        self.customize("change_view", model="res.country", lines="state_ids", operations=[column])
        yield
        self.assertRegex(self.arch("res.country", "form"), r'(?s)<list.*name="create_date".*</list>')

    @across_upgrade()
    def test_a_change_beside_a_field_that_is_gone_leaves_the_form_working(self):
        model = "res.partner.bank"
        # The twin needs a view in its place.
        target = "acc_holder_name" if self.odoo.instance.host.series == 17 else "acc_number"
        field = {"op": "add_field", "field": "create_date", "position": "after", "target": target}
        self.customize("change_view", model=model, operations=[field])
        self.assertIn('name="create_date"', self.arch(model, "form"))
        yield
        self.assertIn('name="acc_number"', self.arch(model, "form"))
        self.assertNotIn('name="create_date"', self.arch(model, "form"))


def load_tests(_loader, tests, _pattern):
    if HOST.series != 18:
        return NotApplicable("it is about Odoo 18.")
    return tests if hosts.is_at_hand(17) else NotApplicable("there is no Odoo 17 at hand to move from.")
