"""A JSON field for values of hundreds of kilobytes, such as the preview of a batch."""

import pickle
from typing import Any

from odoo import fields, models


class LargeJson(fields.Json):
    def convert_to_record(self, value: Any, record: models.BaseModel) -> Any:
        """Each read gives a copy. Odoo's `deepcopy` takes ten times as long to make it."""
        return False if value is None else pickle.loads(pickle.dumps(value))
