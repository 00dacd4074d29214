"""What a write leaves behind. The log and the job bear the names of OCA's models, which the gate knows them by."""

from odoo import fields, models


class AuditLine(models.Model):
    _name = "auditlog.log.line"
    _description = "Audit Line"

    name = fields.Char()


class Job(models.Model):
    _name = "queue.job"
    _description = "Job"

    name = fields.Char()
    method_name = fields.Char()


class Trace(models.Model):
    _name = "acme.trace"
    _description = "Trace"

    name = fields.Char()
