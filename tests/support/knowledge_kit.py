"""Knowledge sources, and asking them."""

import re

#: The scripted embedding of a text counts the words of each of these meanings.
MEANINGS = ("return|refund|money back", "fault|broken|leak", "holiday|vacation")


def by_meaning(text):
    return [0.1, *(len(re.findall(words, text.lower())) for words in MEANINGS)]


class KnowledgeKit:
    """List it before RunKit. `system` makes the sources, and may read all leads."""

    def source(self, target=None, **values):
        """`source("crm.lead:name,description")`"""
        if target:
            model, _colon, names = target.partition(":")
            known = [self.env["ir.model.fields"]._get(model, name).id for name in names.split(",") if name]
            values = {"model_id": self.env["ir.model"]._get_id(model), "field_ids": known, **values}
        source = self.env["ai.knowledge.source"].with_user(self.system).create({"name": "Source", **values})
        self.index()
        return source

    def lead_source(self, names="description", **values):
        return self.source(f"crm.lead:{names}", **{"domain": "[('referred', '=', 'test')]", **values})

    def lead(self, name, text="", **values):
        return self.env["crm.lead"].create({"name": name, "description": text, "referred": "test", **values})

    def index(self):
        self.transact(lambda env: env["ai.knowledge.source"]._cron_index())

    def edit(self, record, **values):
        """All of a test happens at one moment of the database's clock, so an edit has to move its own time."""
        record.write(values)
        self.env.flush_all()
        # pylint: disable-next=sql-injection  # The name of a table.
        self.env.cr.execute(f"UPDATE {record._table} SET write_date = clock_timestamp() WHERE id = %s", [record.id])

    def passages(self, query, user=None, **arguments):
        return self.result("search_knowledge", user=user or self.user, query=query, **arguments)["passages"]

    def titles(self, query, user=None, **arguments):
        return [each["title"] for each in self.passages(query, user, **arguments)]
