"""Where runs execute. There are three kinds of worker, and each polls a `Pool`.

- `cron_worker.py`: one of Odoo's cron jobs. This is the usual one.
- `command.py`: a process of its own, started as `odoo ai_gate_worker`.
- `standby.py`: a thread beside the HTTP requests, for a chat that neither of those picks up.
"""
