"""Runs in Odoo's shell: make a new database quiet and quick to use."""

from typing import Any

from odoo.tools import file_path

# Debian removes this file from Odoo 19 but not from its bundles, and the 404 fails every tour.
REMOVED_BY_DEBIAN = "mail/static/lib/selfie_segmentation/selfie_segmentation.js"


def main(env: Any) -> None:
    # Odoo's own jobs call its online services, send mail, and keep the cron workers from the addon's.
    env["ir.cron"].search([]).active = False
    if "iap_enrich_auto_done" in env["res.company"]:
        env["res.company"].search([]).iap_enrich_auto_done = True
    _drop_missing_asset(env)
    env["ir.qweb"]._pregenerate_assets_bundles()


def _drop_missing_asset(env: Any) -> None:
    try:
        file_path(REMOVED_BY_DEBIAN)
    except FileNotFoundError:
        for bundle in ("web.assets_backend", "mail.assets_public"):
            if any(REMOVED_BY_DEBIAN in row[0] for row in env["ir.asset"]._get_asset_paths(bundle, {})):
                values = {"name": "Not in Debian", "bundle": bundle, "directive": "remove", "path": REMOVED_BY_DEBIAN}
                env["ir.asset"].create(values)
