"""One Odoo with one database: its configuration, its commands and its server."""

import json
import secrets
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import odoo_log, venvs
from .cache import SCRIPTS, scratch
from .console import DevkitError, pause
from .hosts import Host
from .postgres import ROLE, Running
from .process import LOOPBACK, Process, call, clean_environment, free_port, read, started, tail

DATABASE = "odoo"
START_SECONDS = 300
#: An installation or a test that logs nothing for this long hangs.
SILENT_SECONDS = 600
#: For installs and tests, never for what is measured. Python otherwise keeps searching the registry for garbage.
HURRIED = "import gc\n\ngc.set_threshold(50_000, 50, 100)\n"
Options = Mapping[str, object]


@dataclass
class Instance:
    host: Host
    folder: Path
    postgres: Running
    log: Path
    addons: list[Path] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    python: Path | None = None

    def run(self, *arguments: str) -> tuple[int, str]:
        """Run Odoo until it has loaded the database; give its exit status and what it logged."""
        return self._call([*self._configure({}), "--stop-after-init", *arguments], HURRIED, silence=SILENT_SECONDS)

    def install(self, *modules: str, upgrade: bool = False) -> list[odoo_log.Entry]:
        """Install or upgrade modules, and return what Odoo complained of without giving up."""
        demo = ["--with-demo"] if self.host.series >= 19 else []
        status, output = self.run("--no-http", "--update" if upgrade else "--init", ",".join(modules), *demo)
        entries = odoo_log.parse(output)
        errors = [str(entry) for entry in entries if entry.is_error]
        if status or errors:
            raise DevkitError(f"Odoo could not install {', '.join(modules)}:\n" + ("\n".join(errors) or tail(output)))
        return odoo_log.complaints(entries)

    def shell(self, script: Path | str, **arguments: Any) -> Any:
        """Call `main(env, **arguments)` of a file or of source text as the superuser, and commit.

        The arguments and the returned value travel as JSON.
        """
        source = script.read_text() if isinstance(script, Path) else script
        name = str(script) if isinstance(script, Path) else "<script>"
        with scratch() as folder:
            program, result = folder / "program.py", folder / "result.json"
            program.write_text(
                "import json, pathlib, sys\n"
                f"sys.path.append({str(SCRIPTS)!r})\n"
                "scope = {'__name__': 'script'}\n"
                f"exec(compile({source!r}, {name!r}, 'exec'), scope)\n"
                f"value = scope['main'](env, **json.loads({json.dumps(arguments)!r}))\n"
                "env.cr.commit()\n"
                "env.registry.signal_changes()\n"
                f"pathlib.Path({str(result)!r}).write_text(json.dumps(value, default=str))\n"
            )
            with program.open() as stdin:
                _status, output = self._call(["shell", *self._configure({}), "--no-http"], stdin=stdin)
            if not result.exists():
                raise DevkitError(f"A script failed in Odoo's shell:\n{tail(output, 40)}")
            return json.loads(result.read_text())

    @contextmanager
    def serve(self, port: int, workers: int = 0, options: Options | None = None) -> Iterator[Process]:
        """Run the server; the block starts when it answers. `options` are those of Odoo's configuration file."""
        settings = {"http_port": port, "workers": workers, "max_cron_threads": 2, **(options or {})}
        command = self._command(self._configure(settings))
        with started(command, self.log, env=self._environment(), cwd=self.folder) as server:
            deadline = time.monotonic() + START_SECONDS
            while not _answers(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise DevkitError(f"Odoo did not start:\n{tail(read(self.log))}")
                pause(0.2)
            yield server

    @contextmanager
    def command(self, name: str, options: Options | None = None, arguments: Sequence[str] = ()) -> Iterator[Process]:
        """Run one of the commands of Odoo or of an addon, for at most the length of the block."""
        addons = ",".join(map(str, [*self.host.addons, *self.addons]))
        # A port gives it a configuration file of its own.
        configuration = self._configure({"http_port": free_port(), **(options or {})})
        command = self._command([f"--addons-path={addons}", name, *configuration, *arguments])
        with started(command, self.log, env=self._environment(), cwd=self.folder) as process:
            yield process

    def program(self, source: str) -> tuple[int, str]:
        """Run Python source in place of Odoo's start script, with Odoo's options as its arguments."""
        return self._call(self._configure({}), f"{source}\nraise SystemExit\n")

    def _call(self, arguments: Sequence[str], prelude: str = "", **options: Any) -> tuple[int, str]:
        start = self.log.stat().st_size if self.log.exists() else 0
        status = call(self._command(arguments, prelude), self.log, env=self._environment(), cwd=self.folder, **options)
        return status, self.log.read_bytes()[start:].decode(errors="replace")

    def _command(self, arguments: Sequence[str], prelude: str = "") -> list[str]:
        # A file, not `-m odoo`: with workers, Odoo runs its own argv[0] again for the websocket process.
        launcher = self.folder / ("odoo-once" if prelude else "odoo-bin")
        launcher.write_text(f"{prelude}import odoo.cli\n\nodoo.cli.main()\n")
        return [str(self.python or venvs.for_host(self.host)), str(launcher), *arguments]

    def _environment(self) -> dict[str, str]:
        return {**clean_environment(), "PYTHONPATH": str(self.host.root), **self.environment}

    def _configure(self, options: Options) -> list[str]:
        settings = {
            "addons_path": ",".join(map(str, [*self.host.addons, *self.addons])),
            "data_dir": self.folder / "data",
            "db_host": self.postgres.sockets,
            "db_user": ROLE,
            "http_interface": LOOPBACK,
            "http_port": free_port(),
            "gevent_port": free_port(),
            "list_db": False,
            "admin_passwd": secrets.token_urlsafe(),
            "max_cron_threads": 0,
            # Without a server, mail fails in Odoo instead of reaching one that runs on this machine.
            "smtp_server": "",
            **options,
        }
        file = self.folder / f"odoo-{options.get('http_port', 'command')}.conf"
        file.touch(0o600)
        file.write_text("[options]\n" + "".join(f"{name} = {value}\n" for name, value in settings.items()))
        return ["--config", str(file), "--database", DATABASE]


def _answers(port: int) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://{LOOPBACK}:{port}/web/login", timeout=60):
            return True
    except OSError:
        return False
