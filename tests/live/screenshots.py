"""The manual's pictures, taken as the demo's users. `scripts/screenshots` runs this, and names the folder."""

import base64
import json
import re
import sys
from pathlib import Path

from support import sample_files as files
from support.model_server import ModelServer, call, say

from devkit import console

from .camera import camera_of
from .harness import serving, wait_until


def rows(request):
    """The records of the last tool result that the model was sent."""
    return json.loads(re.search("<data>(.*)</data>", request.results[-1])[1])["records"]


def update(model, record_id, **values):
    return call("update_record", {"model": model, "ids": [record_id], "values": values})


def answer(camera, model):
    def name_the_first(request):
        first, *others = rows(request)
        rest = " and ".join(row["name"] for row in others)
        return say(f"The largest is {first['name']}, at ${first['expected_revenue']:,.0f}. Next come {rest}.")

    search = {"model": "crm.lead", "domain": [["type", "=", "opportunity"]], "order": "expected_revenue desc"}
    model.script(call("search", {**search, "fields": ["name", "expected_revenue"], "limit": 3}), name_the_first)
    camera.open("crm.crm_lead_action_pipeline", "crm.crm_menu_root")
    camera.page.click(".o_facet_remove")
    camera.page.see(".o_kanban_record", "Need 20 Desks")
    camera.ask("Which three opportunities have the highest expected revenue?")
    camera.page.see(".o_ai_run[data-state=done] .o_ai_table")
    camera.take("answer", 640)


def proposal(camera, model):
    contact = camera.odoo.ref("base.res_partner_2")
    model.script(update("res.partner", contact, phone="555-0100"), say("The phone number is changed."))
    camera.open("base.action_partner_form", "sale.sale_menu_root", contact)
    camera.ask("Change this contact's phone to 555-0100.")
    camera.page.see(".o_ai_confirm")
    camera.take("proposal", 720)
    camera.page.click(".o_ai_confirm")
    camera.page.see(".o_ai_run[data-state=done]")


def batch(camera, admin, model):
    products = camera.odoo.ref("product.model_product_template")
    admin.call("ai.policy.rule", "create", {"model_id": products, "perm_write": "allow"})
    writers = camera.odoo.ref("__demo__.ai_writers")
    admin.call("res.groups", "write", [writers], {"users": [(4, camera.odoo.ref("base.user_admin"))]})
    found = admin.call("product.template", "search", [["sale_ok", "=", True], ["list_price", ">", 1]], 0, 24)
    values = {"list_price": {"percent": 4}}
    model.script(call("update_record", {"model": "product.template", "ids": found, "values": values}))
    camera.open("sale.product_template_action", "sale.sale_menu_root")
    camera.ask("Raise the prices of the first 24 products by 4%.")
    camera.page.see(".o_ai_confirm")
    camera.take("batch", 680)
    camera.page.click(".o_ai_amend_open")
    camera.page.click(".o_ai_amend [data-part='1'] [type=checkbox]")
    camera.take("correct", 560)


def documents(camera, admin, model):
    def send(name, data, text, tool, **arguments):
        def turn(request):
            return call(tool, {"attachment_id": int(re.search(r'"id":(\d+)', request.questions[0])[1]), **arguments})

        model.script(turn)
        camera.start()
        camera.page.pick(name, data)
        camera.page.see(".o_ai_file a")
        camera.page.ask(text)
        camera.page.see(".o_ai_confirm")

    roles = [camera.odoo.ref(f"ai_gate.role_{code}") for code in ("contacts", "invoicing", "sales")]
    pilot = {"name": "Office", "user_ids": [camera.odoo.ref("base.user_admin")], "role_ids": roles}
    admin.call("ai.pilot", "action_start", [admin.call("ai.pilot", "create", pilot)])
    vendor = admin.call("res.partner", "create", {"name": "Zq Supplies", "is_company": True})
    admin.call("res.partner.bank", "create", {"partner_id": vendor, "acc_number": files.IBAN})
    camera.open("account.action_move_in_invoice_type", "account.menu_finance")
    bill = files.pdf("A bill", embedded=files.factur_x(rate=15, iban=files.OTHER_IBAN))
    send("F-100.pdf", bill, "Enter this bill.", "create_from_file")
    camera.take("bill", 1100, only_the_panel=True)

    rows = [[f"Shop {n}", f"shop{n}@example.com", "Belgum" if n == 7 else "Belgium", "B"] for n in range(1, 241)]
    sheet = files.xlsx(Fair=[["Contacts from the fair"], [], ["Name", "E-mail", "Country", "Hall"], *rows])
    camera.open("sale.action_orders", "sale.sale_menu_root")
    send("fair.xlsx", sheet, "Import these contacts.", "import_records", model="res.partner")
    camera.take("import", 1100, only_the_panel=True)

    order = camera.odoo.ref("sale.sale_order_3")
    admin.call("ai.capability", "write", [camera.odoo.ref("ai_gate.capability_email")], {"enabled": True})
    model.script(call("send_email", {"model": "sale.order", "ids": [order], "template": "Sales: Send Quotation"}))
    camera.open("sale.action_quotations_with_onboarding", "sale.sale_menu_root", order)
    camera.ask("Send this quotation to the customer.")
    camera.page.see(".o_ai_confirm")
    camera.take("email", 1100, only_the_panel=True)


def refusal(camera, model):
    lead = camera.odoo.ref("crm.crm_case_13")
    reply = "I may not change opportunities, so nothing was changed. An AI administrator can allow it."
    model.script(update("crm.lead", lead, expected_revenue=45000), say(reply))
    camera.open("crm.crm_lead_action_pipeline", "crm.crm_menu_root", lead)
    camera.ask("Raise the expected revenue to 45,000.")
    camera.page.see(".o_ai_run[data-state=done]")
    camera.take("refusal")


def triage(request):
    """Does what the demo's task asks: queues the new opportunities, and then rates each."""
    if "queue_work_items" in request.tools:
        if not request.results:
            domain = [["type", "=", "opportunity"], ["stage_id.name", "=", "New"]]
            return call("search", {"model": "crm.lead", "domain": domain, "fields": ["name"]})
        if len(request.results) == 1:
            return call("queue_work_items", {"model": "crm.lead", "ids": [row["id"] for row in rows(request)]})
        return say("The new opportunities are queued.")
    if not request.results:
        lead = int(re.search(r"crm.lead id (\d+)", request.questions[0])[1])
        return call("read", {"model": "crm.lead", "ids": [lead], "fields": ["expected_revenue", "priority"]})
    if len(request.results) == 1:
        (lead,) = rows(request)
        priority = str(1 + sum(lead["expected_revenue"] >= least for least in (10_000, 20_000)))
        if priority != lead["priority"]:
            return update("crm.lead", lead["id"], priority=priority)
    return say("Its priority fits its expected revenue.")


def task(camera, admin, model):
    model.script(forever=triage)
    [(task_id,)] = camera.odoo.sql("SELECT id FROM ai_task")
    camera.open("ai_gate.action_ai_task", "ai_gate.menu_ai_root", task_id)
    camera.page.click("button[name=action_rehearse]")
    camera.page.see("button[name=action_view_results]")
    camera.take("rehearsal", 780)
    camera.open("ai_gate.action_ai_task", "ai_gate.menu_ai_root", task_id)
    camera.page.click("button[name=action_run_now]")
    settled = "SELECT bool_and(state IN ('done', 'waiting')) FROM ai_work_item"
    wait_until(lambda: camera.odoo.sql(settled)[0][0], "the work items")
    [(first,)] = camera.odoo.sql("SELECT min(id) FROM ai_pending_write WHERE state = 'pending'")
    admin.call("ai.pending.write", "action_confirm", [first])
    wait_until(lambda: camera.odoo.sql("SELECT id FROM ai_work_item WHERE changes > 0"), "the confirmed work item")
    camera.open("ai_gate.action_ai_task", "ai_gate.menu_ai_root", task_id)
    camera.take("task")
    [(agent,)] = camera.odoo.sql("SELECT agent_id FROM ai_task")
    domain = admin.call("mail.alias.domain", "create", {"name": "example.com"})
    admin.call("ai.agent", "write", [agent], {"alias_name": "bills", "alias_domain_id": domain})
    camera.open("ai_gate.action_ai_agent", "ai_gate.menu_ai_root", agent)
    camera.page.click(".o_notebook a[name=email]")
    camera.take("alias", 680)


def trust(camera, admin, model):
    """After `task`, which has left one change confirmed and two waiting."""
    admin.call("ir.config_parameter", "set_param", "ai_gate.grant_threshold", "2")
    [(second,)] = camera.odoo.sql("SELECT min(id) FROM ai_pending_write WHERE state = 'pending'")
    admin.call("ai.pending.write", "action_confirm", [second])
    done = "SELECT id FROM ai_work_item WHERE changes > 0 ORDER BY id"
    wait_until(lambda: camera.odoo.sql(done)[1:], "the confirmed work item")
    for (item,) in camera.odoo.sql(done):
        admin.call("ai.work.item", "action_save_as_scenario", [item])
    [(suite,)] = camera.odoo.sql("SELECT id FROM ai_scenario_suite")
    admin.call("ai.scenario.suite", "write", [suite], {"name": "Lead triage"})
    admin.call(
        "crm.lead", "write", [id_ for (id_,) in camera.odoo.sql("SELECT res_id FROM ai_scenario")], {"priority": "0"}
    )
    busy = "SELECT id FROM ai_run WHERE state IN ('queued', 'running')"
    for instructions in (False, "Change a priority only if it is clearly wrong."):
        admin.call("ai.scenario.suite", "write", [suite], {"instructions": instructions})
        admin.call("ai.scenario.suite", "action_run", [suite])
        wait_until(lambda: not camera.odoo.sql(busy), "the scenarios")
        model.script(forever=say("Its priority will do."))
    camera.open("ai_gate.action_ai_scenario_suite", "ai_gate.menu_ai_root", suite)
    camera.take("suite", 640)
    camera.page.click(".oe_stat_button")
    camera.page.click(".o_list_view .o_data_cell[name=task_id]")
    camera.page.see("[name=check_ids]")
    camera.take("scenario", 720)

    question = "Two leads are for the same 20 desks. Shall I rate both, or only the newer one?"
    model.script(call("ask_supervisor", {"question": question}))
    [(task_id,)] = camera.odoo.sql("SELECT min(id) FROM ai_task")
    agent = admin.value("ai.task", task_id, "agent_id")[0]
    admin.call("ai.agent", "write", [agent], {"capability_ids": [(4, camera.odoo.ref("ai_gate.capability_ask"))]})
    admin.call("ai.task", "action_run_now", [task_id])
    wait_until(lambda: camera.odoo.sql("SELECT id FROM ai_wait"), "the question")
    camera.open("ai_gate.action_ai_overview", "ai_gate.menu_ai_root")
    camera.take("overview", 760)
    camera.open("ai_gate.action_ai_track_record", "ai_gate.menu_ai_root")
    camera.page.click("button[name=action_grant]")
    camera.page.see(".modal .o_domain_selector")
    camera.take("grant", 720)


def knowledge(camera, admin, model):
    def field(name):
        return camera.odoo.ref(f"crm.field_crm_lead__{name}")

    policy = (
        "Returns\n\nFurniture can be returned within 30 days of delivery. Made-to-measure desks are not taken back."
    )
    file = admin.call(
        "ir.attachment", "create", {"name": "Returns policy.txt", "datas": base64.b64encode(policy.encode()).decode()}
    )
    lead = camera.odoo.ref("crm.crm_case_13")
    admin.call(
        "crm.lead",
        "write",
        [lead],
        {"description": "Asked if made-to-measure desks can be returned. We offered one sample desk first."},
    )
    leads = {
        "model_id": camera.odoo.ref("crm.model_crm_lead"),
        "field_ids": [field("description")],
        "with_chatter": True,
    }
    sources = [{"name": "Policies", "kind": "files", "attachment_ids": [file]}, {"name": "Past opportunities", **leads}]
    ids = admin.call("ai.knowledge.source", "create", sources)
    wait_until(lambda: not camera.odoo.sql("SELECT id FROM ai_knowledge_source WHERE is_busy"), "the index")
    camera.open("ai_gate.action_ai_knowledge_source", "ai_gate.menu_ai_root", ids[1])
    camera.page.click(".o_ai_close")
    camera.take("source", 800)

    reply = (
        "No. Returns policy.txt gives 30 days for furniture, but made-to-measure desks are not taken back. "
        f"In {admin.value('crm.lead', lead, 'name')} we offered a sample desk first."
    )
    model.script(call("search_knowledge", {"query": "return made-to-measure desks", "limit": 2}), say(reply))
    camera.ask("Can a customer return a made-to-measure desk?")
    camera.page.see(".o_ai_run[data-state=done]")
    camera.take("knowledge", 480, only_the_panel=True)
    camera.page.click(".o_ai_close")

    [(agent,)] = camera.odoo.sql("SELECT min(agent_id) FROM ai_task")
    values = {
        "name": "Tag new leads",
        "agent_id": agent,
        "instruction": "Tag the lead with the kinds of product or service that it asks for.",
    }
    values |= {"model_id": leads["model_id"], "field_id": field("tag_ids"), "input_field_ids": [field("description")]}
    task_id = admin.call("ai.task", "create", {**values, "on_create": True, "on_change": True})
    camera.open("ai_gate.action_ai_filled_field", "ai_gate.menu_ai_root", task_id)
    camera.take("filled", 860)

    question = {"body": "Could you deliver the desks before the end of the month?", "message_type": "email"}
    admin.call("crm.lead", "message_post", [lead], **question, subtype_xmlid="mail.mt_comment")
    model.script(say("Hello,\n\nYes, the desks ship on Friday, so you will have them this month.\n\nBest regards"))
    camera.open("crm.crm_lead_action_pipeline", "crm.crm_menu_root", lead)
    camera.page.see(".o-mail-Message")
    camera.page.click(".o-mail-Chatter-sendMessage")
    camera.page.click(".o_ai_write")
    camera.page.see(".o_ai_wish")
    camera.page.run("document.querySelector('.o_ai_wish').focus()")
    camera.page.send("Input.insertText", text="Say that they ship on Friday")
    camera.page.click(".o_ai_writing button[name=reply]")
    camera.page.see("textarea.o_ai_writing_text")
    camera.take("writing", 1000)


def configuration(camera, admin, provider):
    def show(screen, record_id=None):
        camera.open(f"ai_gate.action_ai_{screen}", "ai_gate.menu_ai_root", record_id)

    show("pending_write")
    camera.page.click(".o_searchview_dropdown_toggler")
    camera.page.click(".o_filter_menu .o_menu_item", "My Proposals")
    camera.page.click(".o_searchview_dropdown_toggler")
    camera.take("proposals", 320)
    show("log")
    camera.take("log", 720)
    show("capability")
    camera.take("capabilities", 640)
    show("provider", provider)
    camera.take("provider")
    cost = {"model_id": "product.model_product_template", "field_id": "product.field_product_template__standard_price"}
    values = {name: camera.odoo.ref(xml_id) for name, xml_id in cost.items()}
    rule = admin.call("ai.policy.rule", "create", {**values, "perm_read": "deny"})
    show("policy_rule", rule)
    camera.take("hiding", 620)
    show("policy_rule")
    camera.take("policy", 460)
    show("role", camera.odoo.ref("ai_gate.role_sales"))
    camera.take("role", 1180)
    show("pilot_new")
    camera.page.click("[name=role_ids] input")
    camera.take("pilot", 700)


def main():
    folder = Path(sys.argv[1])
    with ModelServer() as model, serving("screenshots", "full") as odoo:
        admin = odoo.login("admin")
        values = {"name": "Local server", "base_url": model.url, "model": "scripted"}
        provider = admin.call("ai.provider", "create", values)
        with camera_of(odoo, "pilot", folder) as camera:
            for scene in (answer, proposal, refusal):
                scene(camera, model)
        with camera_of(odoo, "admin", folder) as camera:
            task(camera, admin, model)
            trust(camera, admin, model)
            configuration(camera, admin, provider)
            batch(camera, admin, model)
            documents(camera, admin, model)
            knowledge(camera, admin, model)
    return 0


if __name__ == "__main__":
    console.run_script(main)
