"""Executing runs inside a test's transaction, where no cron worker can see them."""

import threading
from contextlib import contextmanager, nullcontext
from unittest.mock import patch

from odoo import SUPERUSER_ID
from odoo.tests import common

from ...db import transact
from ...llm import client
from ...runner import leases, queue
from ...runner.loop import Loop
from ...runner.workers.pool import Pool
from .model_server import ModelServer

KEY = "sk-test-7f3a9c1e5b2d4086"


class RunKit:
    """Gives each test `self.model`, a scripted model, and `self.provider`, the only provider. List it first."""

    provider_kind = "openai_chat"

    def setUp(self):
        super().setUp()
        self.model = ModelServer().__enter__()
        self.addCleanup(self.model.__exit__)
        self.patch(client, "FIRST_WAIT_SECONDS", 0)
        self.env["ai.provider"].search([]).active = False
        self.provider = self.env["ai.provider"].create(
            {"name": "Scripted", "kind": self.provider_kind, "base_url": self.model.url, "model": "m1", "api_key": KEY}
        )

    def converse(self, user, agent=None):
        conversations = self.env["ai.conversation"].with_user(user)
        return conversations.browse(conversations.start(agent and agent.id))

    def send(self, conversation, text="Hello", **options):
        return conversation.env["ai.run"].browse(conversation.send(text, **options))

    def ask(self, conversation, *turns, text="Hello", forever=None):
        """Send a message, let the model play these turns, and return the run."""
        self.model.script(*turns, forever=forever)
        run = self.send(conversation, text)
        self.drive()
        return run

    def transact(self, work):
        """A savepoint stands in for a worker's transaction, with as empty a cache."""
        self.env.invalidate_all()
        try:
            with self.env.cr.savepoint():
                return work(self.env(user=SUPERUSER_ID, context={}))
        finally:
            self.env.invalidate_all()

    def claim(self):
        return self.transact(lambda env: queue.claim(env, queue.Capacity(100, 100)))

    def drive(self, on_draft=lambda draft: None):
        """Carry every queued run as far as it goes, on this thread."""
        while claims := self.claim():
            for claim in claims:
                self.finish(claim, on_draft)

    def finish(self, claim, on_draft=lambda draft: None):
        Loop(self.transact, claim, on_draft).run()
        leases.give_up(self.env, [claim.token])

    @contextmanager
    def workers(self):
        """For an HttpCase: the real pool works beside the requests, started where a cron worker would be woken."""
        dbname, woken, over = self.env.cr.dbname, threading.Event(), threading.Event()
        pool, failures = Pool(dbname), []

        def serve():
            try:
                while woken.wait() and not over.is_set():
                    woken.clear()
                    while not over.is_set() and (pool or transact(dbname, queue.any_work)):
                        pool.poll()
                pool.interrupt()
                while pool:
                    pool.poll(accept=False)
            except Exception as error:
                failures.append(error)

        thread = threading.Thread(target=serve, daemon=True)
        with patch.object(self.registry["ai.run"], "_wake_workers", lambda _runs: woken.set()):
            thread.start()
            try:
                yield
            finally:
                # Outside a tour, Odoo 19 keeps the test's cursor from other threads.
                with getattr(common, "release_test_lock", nullcontext)():
                    while thread.is_alive():
                        over.set()
                        woken.set()
                        thread.join(0.1)
        self.env.invalidate_all()
        if failures:
            raise failures[0]
