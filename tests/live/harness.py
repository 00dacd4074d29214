"""A real Odoo server on a fresh database, for each test class."""

import atexit
import functools
import os
import signal
import time
import unittest
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import psycopg2

from devkit import addon, databases, hosts, odoo_log, process
from devkit.cache import scratch
from devkit.console import pause
from devkit.instance import DATABASE
from devkit.postgres import ROLE

from .session import Session

# scripts/test sets these. SOURCE is the project as it is written, for Odoo 17.
HOST = hosts.choose(int(os.environ["AI_GATE_LIVE_SERIES"]))
SOURCE = Path(os.environ["AI_GATE_LIVE_SOURCE"])
# The clone that SOURCE was copied from, for its history only.
REPOSITORY = Path(os.environ["AI_GATE_LIVE_REPOSITORY"])
LOGS = Path(os.environ["AI_GATE_LIVE_LOGS"])

_until_exit = ExitStack()
atexit.register(_until_exit.close)


def log_for(name):
    return LOGS / f"live-{HOST.series}-{name}.log"


def wait_until(condition, what="the condition", seconds=120, every=0.1):
    """Return the first true result of `condition()`. The limit only ends a hang: it is no measure of speed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Gave up waiting for {what}")
        pause(every)
    return result


@functools.cache
def installed(template):
    """A saved database with the addon and the demo's users, and the folder that holds the addon."""
    folder = _until_exit.enter_context(scratch())
    addons = addon.stage(folder / "addons", HOST.series, SOURCE).parent
    databases.save(databases.prepare(HOST, databases.TEMPLATES[template]), folder)
    with databases.opened(HOST, folder, log_for(f"install-{template}")) as instance:
        instance.addons.append(addons)
        instance.install(addon.NAME)
        instance.shell(databases.SEED)
    return folder, addons


class Database:
    def __init__(self, instance):
        self.instance = instance

    def connect(self, database=DATABASE):
        """A psycopg2 connection, for holding a lock or a transaction open. The caller closes it."""
        return psycopg2.connect(host=str(self.instance.postgres.sockets), user=ROLE, dbname=database)

    def sql(self, query, params=None):
        """Run and commit one statement; return its rows."""
        with closing(self.connect()) as connection, connection, connection.cursor() as cursor:
            cursor.execute(query, params)
            return cursor.fetchall() if cursor.description is not None else []

    def wake_cron_workers(self):
        """As any trigger of any scheduled action does."""
        with closing(self.connect("postgres")) as connection, connection, connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify('cron_trigger', %s)", [DATABASE])

    def trigger(self, cron_id):
        self.sql("INSERT INTO ir_cron_trigger (cron_id, call_at) VALUES (%s, now() AT TIME ZONE 'UTC')", [cron_id])
        self.wake_cron_workers()

    def ref(self, xml_id):
        [(record_id,)] = self.sql("SELECT res_id FROM ir_model_data WHERE module = %s AND name = %s", xml_id.split("."))
        return record_id


class Server(Database):
    def __init__(self, instance, workers=0, options=None):
        super().__init__(instance)
        self.workers = workers
        self.options = options
        self.port = process.free_port()
        self.url = f"http://{process.LOOPBACK}:{self.port}"
        self.process = None
        self._running = ExitStack()

    def start(self):
        """Sessions stay valid from one start to the next."""
        self.process = self._running.enter_context(self.instance.serve(self.port, self.workers, self.options))

    def stop(self):
        self._running.close()

    def kill(self):
        """End the server and its workers as a crash would. The database stays up."""
        process.kill_group(self.process)
        self.stop()

    def worker_ids(self):
        """The processes that this server has started."""
        pid = self.process.pid
        return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def kill_workers(self):
        """As `kill -9` would. The server starts new ones."""
        for worker in self.worker_ids():
            with suppress(ProcessLookupError):
                os.kill(worker, signal.SIGKILL)

    def another(self, workers=0, options=None):
        """A second server on the same database, not yet started."""
        return Server(self.instance, workers, options)

    def login(self, login, password=None):
        return Session(self.url, DATABASE, login, password or login)

    def scheduled_action(self, code="pass"):
        """A new one, which runs only when it is triggered."""
        values = {"name": "Other", "model_id": self.ref("base.model_res_partner"), "state": "code", "code": code}
        return self.login("admin").call("ir.cron", "create", {**values, "nextcall": "2100-01-01 00:00:00"})

    def has_run(self, cron_id):
        return self.sql("SELECT lastcall IS NOT NULL FROM ir_cron WHERE id = %s", [cron_id])[0][0]

    def log(self):
        return odoo_log.parse(process.read(self.instance.log))


@contextmanager
def serving(
    name, template="mail", workers=0, options=None, environment=(), before_start=lambda _instance: None, durable=False
):
    """A running Server on a fresh database."""
    saved, addons = installed(template)
    with databases.copy_of(HOST, saved, log_for(name), durable) as instance:
        instance.addons.append(addons)
        instance.environment.update(environment)
        before_start(instance)
        server = Server(instance, workers, options)
        try:
            server.start()
            yield server
        finally:
            server.stop()


class LiveCase(unittest.TestCase):
    """The tests of a class share `odoo`, a running Server, and nothing is rolled back between them.

    `admin`, `user` and `pilot` are sessions of the demo's users. No provider is set up.
    """

    template = "mail"
    workers = 0
    # For Odoo's configuration file, and for its environment.
    options = {}
    environment = {}

    @classmethod
    def before_start(cls, instance):
        """For what must be there when the server starts."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.odoo = stack.enter_context(
            serving(cls.__name__, cls.template, cls.workers, cls.options, cls.environment, cls.before_start)
        )
        cls.admin, cls.user, cls.pilot = map(cls.odoo.login, ("admin", "user", "pilot"))
