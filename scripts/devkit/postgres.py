"""A private PostgreSQL, reached only through a socket in a private folder."""

import os
import pwd
import shutil
import signal
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import debian
from .cache import build_once, cache, digest, scratch
from .console import DevkitError, pause, say
from .process import clean_environment, read, run, started, tail

ROLE = "odoo"
# A database that is thrown away need not survive a power cut. Any other has PostgreSQL's default settings.
DISPOSABLE = {
    "fsync": "off",
    "synchronous_commit": "off",
    "full_page_writes": "off",
    "min_wal_size": "32MB",
    "max_wal_size": "64MB",
    "jit": "off",
    "max_connections": "200",
}


@dataclass(frozen=True)
class Postgres:
    programs: Path
    libraries: str = ""

    @classmethod
    def find(cls) -> "Postgres":
        if chosen := os.environ.get("AI_GATE_PG_BIN"):
            if not (Path(chosen) / "initdb").exists():
                raise DevkitError(f"AI_GATE_PG_BIN is {chosen}, which has no initdb.")
            return cls(Path(chosen).resolve())
        if installed := _newest(Path("/")):
            return cls(installed)
        if initdb := shutil.which("initdb"):
            return cls(Path(initdb).resolve().parent)
        return cls.unpacked()

    @classmethod
    def unpacked(cls) -> "Postgres":
        """Debian's build. Installing it instead would leave a system-wide server running."""
        if not debian.available():
            raise DevkitError("Install PostgreSQL 13 or later, and put its initdb on PATH or in AI_GATE_PG_BIN.")

        def build(target: Path) -> None:
            say("Downloading PostgreSQL")
            debian.unpack(["?and(?name(^postgresql-[0-9]+$),?not(?virtual))"], target)

        root = build_once(reachable_cache() / "postgresql", build)
        programs = _newest(root)
        if not programs:
            raise DevkitError(f"{root} holds no PostgreSQL. Remove it and try again.")
        return cls(programs, debian.library_path(root))

    @property
    def major(self) -> str:
        return run([self.programs / "postgres", "--version"], **self._options()).split()[2].split(".")[0]

    def initialise(self, cluster: Path) -> None:
        cluster.mkdir()
        hand_over(cluster)
        options = ["--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync", f"--username={ROLE}"]
        run([self.programs / "initdb", *options, cluster], **self._options())

    @contextmanager
    def serve(self, cluster: Path, durable: bool = False) -> Iterator["Running"]:
        with scratch() as sockets, ExitStack() as stack:
            hand_over(sockets)
            settings = {**({} if durable else DISPOSABLE), "listen_addresses": "", "unix_socket_directories": sockets}
            command = [str(self.programs / "postgres"), "-D", str(cluster)]
            command += [f"--{name}={value}" for name, value in settings.items()]
            yield Running(sockets, command, self._options(), stack)

    def _options(self) -> dict[str, Any]:
        environment = clean_environment()
        if self.libraries:
            environment["LD_LIBRARY_PATH"] = self.libraries
        options: dict[str, Any] = {"env": environment, "cwd": "/"}
        if account := _account():
            options.update(user=account.pw_uid, group=account.pw_gid, extra_groups=[])
        return options


class Running:
    """A server, which `stack` stops."""

    def __init__(self, sockets: Path, command: list[str], options: dict[str, Any], stack: ExitStack) -> None:
        #: The folder of its socket.
        self.sockets = sockets
        self._command = command
        self._options = options
        self._stack = stack
        self._start()

    def restart(self) -> None:
        """Without a clean shutdown, so that it comes back through crash recovery."""
        self._server.send_signal(signal.SIGQUIT)
        self._server.wait()
        self._stack.close()
        self._start()

    def _start(self) -> None:
        log = self.sockets / "postgres.log"
        log.unlink(missing_ok=True)
        # SIGINT is the shutdown that does not wait for clients.
        self._server = self._stack.enter_context(started(self._command, log, stop=signal.SIGINT, **self._options))
        while "ready to accept connections" not in read(log):
            if self._server.poll() is not None:
                raise DevkitError(f"PostgreSQL did not start:\n{tail(read(log))}")
            pause(0.05)


def hand_over(path: Path) -> None:
    """Make a folder private to the account that PostgreSQL runs as."""
    path.chmod(0o700)
    if account := _account():
        if not path.parent.stat().st_mode & stat.S_IXOTH:
            path.parent.chmod(0o711)
        run(["chown", "-R", f"{account.pw_uid}:{account.pw_gid}", path])


def reachable_cache() -> Path:
    """The cache, or a stand-in where that is in root's home, which PostgreSQL's account cannot enter."""
    if not _account() or all(folder.stat().st_mode & stat.S_IXOTH for folder in (cache(), *cache().parents)):
        return cache()
    path = Path("/var/cache/ai_gate") / digest(str(cache()))
    path.mkdir(parents=True, exist_ok=True)
    for folder in (path.parent, path):
        folder.chmod(0o755)
    return path


def _account() -> pwd.struct_passwd | None:
    """PostgreSQL refuses to run as root."""
    if os.geteuid():
        return None
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")


def _newest(root: Path) -> Path | None:
    found = [path.parent for path in root.glob("usr/lib/postgresql/*/bin/initdb")]
    return max(found, key=lambda programs: float(programs.parent.name), default=None)
