"""Runs in Odoo's shell: a draft from each file of a folder, previewed and confirmed, and then rolled back."""

from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2
from lxml import etree

from devkit.inside.timing import as_new_user

#: The company has a purchase tax of each of these rates, as one in Germany or France would.
RATES = (0, 2.1, 5.5, 7, 10, 16, 19, 20)


def stated_total(path: Path) -> float | None:
    """Found apart from the addon's own reading of the file. None if it has no embedded data."""
    embedded = [path.read_bytes()]
    if path.suffix.lower() == ".pdf":
        document = pypdfium2.PdfDocument(path)
        files = map(document.get_attachment, range(document.count_attachments()))
        embedded = [bytes(file.get_data()) for file in files if file.get_name().lower().endswith(".xml")]
    for data in embedded:
        tree = etree.fromstring(data, etree.XMLParser(recover=True, resolve_entities=False))
        totals = tree.xpath("//*[local-name() = 'GrandTotalAmount' or local-name() = 'TaxInclusiveAmount']")
        if totals:
            return abs(float(totals[0].text))
    return None


def drafted(env: Any, path: Path) -> dict[str, Any]:
    file = env["ir.attachment"].create({"name": path.name, "raw": path.read_bytes()})
    outcome = env["ai.gate"].call_tool("create_from_file", {"attachment_id": file.id})
    if outcome["status"] != "pending":
        read = env["ai.gate"].call_tool("read_attachment", {"id": file.id})
        return {"message": outcome["message"], "readable": read["status"] == "ok"}
    proposal = env["ai.pending.write"].browse(outcome["write_id"])
    proposal.action_confirm()
    if proposal.state != "applied":
        return {"message": proposal.message, "readable": True}
    bill = env["account.move"].browse(proposal._outcome()["result"]["id"])
    return {"total": abs(bill.amount_total), "warnings": outcome["preview"]["cautions"], "readable": True}


def main(env: Any, paths: list[str]) -> list[dict[str, Any]]:
    env["account.tax"].create(
        [{"name": f"Bench {rate}%", "amount": rate, "type_tax_use": "purchase"} for rate in RATES]
    )
    env.ref("base.EUR").active = True
    clerk = as_new_user(env, groups="ai_gate.group_ai_user,account.group_account_invoice")
    role = env["ai.role"].search([("code", "=", "invoicing")])
    env["ai.pilot"].create({"name": "Bench", "user_ids": [clerk.uid], "role_ids": role.ids}).action_start()
    found = []
    for path in map(Path, paths):
        with closing(env.cr.savepoint()):
            found.append({"name": path.name, "stated": stated_total(path), **drafted(clerk, path)})
    env.cr.rollback()
    return found
