"""A web site, a folder and a shell, all of the test's own."""

import tempfile
from pathlib import Path
from unittest.mock import patch

from odoo.tools import config

from ...net import addresses
from .run_kit import RunKit
from .web_site import Site


class OutsideKit(RunKit):
    """List it before AiSetup. The capabilities web, files, shell and mcp are on, and 127.0.0.1 may be reached."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for code in ("web", "files", "shell", "mcp"):
            cls.capability(code).enabled = True

    def setUp(self):
        super().setUp()
        self.site = self.new_site()
        folder = tempfile.TemporaryDirectory(prefix="ai_gate-test-")
        self.addCleanup(folder.cleanup)
        self.outer = Path(folder.name)
        (self.outer / "base").mkdir()
        self.configure(private_hosts="127.0.0.1", files_path=self.outer / "base", shell_allowed="*")
        # No name server is asked, so that nothing but loopback can be reached.
        self.names = {"localhost": ["127.0.0.1"], "127.0.0.1": ["127.0.0.1"]}
        self.patch(addresses, "resolve", self.resolve)

    def resolve(self, host):
        if host not in self.names:
            raise OSError
        return self.names[host]

    def new_site(self, host="127.0.0.1"):
        site = Site(host)
        self.addCleanup(site.close)
        return site

    def configure(self, **options):
        """As the server's configuration file would."""
        values, get = {f"ai_gate_{name}": str(value) for name, value in options.items()}, config.get
        self.startPatcher(patch.object(config, "get", lambda key, default=None: values.get(key, get(key, default))))

    def folder(self, user=None):
        path = self.outer / "base" / self.env.cr.dbname / f"user-{(user or self.writer).id}"
        path.mkdir(parents=True, exist_ok=True)
        return path

    def steps(self, run):
        run.invalidate_recordset()
        return [item for item in run.progress["items"] if item["kind"] == "tool"]
