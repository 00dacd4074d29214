"""Tests against a running Odoo, with real commits, cron workers and processes. Not run by Odoo."""
