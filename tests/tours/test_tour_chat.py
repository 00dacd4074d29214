"""The chat panel in a real browser."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from odoo.tests import tagged

from ..support.model_server import Turn, call, refuse, say
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourChat(TourCase):
    def test_markdown(self):
        self.play("markdown", self.user)

    def test_ask_and_come_back_to_it(self):
        search = {"model": "res.partner", "domain": [["name", "=", "Tour Bakery"]], "fields": ["city"]}
        calls = (("search", search), ("search", {"model": "ir.config_parameter"}))
        self.play("ask", self.user, Turn(calls=calls), say("It is in **Ghent**."), say("Another answer."))
        self.assertEqual(len(self.runs().conversation_id), 2)
        self.assertEqual(self.runs().user_id, self.user)

    def test_keyboard(self):
        self.play("keyboard", self.user, say("Three"))
        (request,) = self.model.requests
        self.assertIn("One\nTwo", request.questions[0])

    def test_choose_an_agent(self):
        self.env["ai.agent"].create({"name": "Tour Poet", "instructions": "Answer in verse."})
        self.play("agent", self.user, say("Roses are red."))
        self.assertIn("Answer in verse.", self.model.requests[0].system)

    def test_the_open_record_goes_with_a_message_unless_removed(self):
        self.play("page", self.user, say("First"), say("Second"))
        shared, withheld = self.model.requests[-1].questions
        self.assertIn("Tour Bakery", shared)
        self.assertNotIn("Tour Bakery", withheld)

    def stream(self, drips=False):
        go_on = threading.Event()
        turn = say("We are **half way", hold=go_on, drips=drips)
        self.play("stream", self.user, turn, cues=[lambda env: go_on.set()])
        self.assertEqual(self.runs().state, "done")

    def test_streams_by_polling_alone(self):
        self.patch(self.registry["bus.bus"], "_sendone", lambda *args, **kwargs: None)
        self.stream()

    def test_streams_by_the_bus_alone(self):
        conversations = self.registry["ai.conversation"]
        thread = conversations.thread

        def thread_without_drafts(conversation, from_run_id=0):
            result = thread(conversation, from_run_id)
            return {**result, "runs": [{**run, "draft": ""} for run in result["runs"]]}

        self.patch(conversations, "thread", thread_without_drafts)
        self.let_the_bus_work()
        # A draft that comes before the panel knows its run is read from the thread, which has none here.
        self.stream(drips=True)

    def test_stop(self):
        self.play("stop", self.user, say("Once upon a time", hold=threading.Event()), say("The end."))
        self.assertEqual(self.runs().mapped("state"), ["cancelled", "done"])

    def test_reload_in_the_middle_of_a_run(self):
        go_on = threading.Event()
        self.play("reload", self.user, say("Thinking it over", hold=go_on), cues=[lambda env: go_on.set()])
        self.assertEqual(self.runs().state, "done")

    def test_errors_lose_nothing_and_repeat_nothing(self):
        self.play("errors", self.user, refuse(401), say("Second time lucky."), say("Heard once."))
        self.assertEqual(self.runs().mapped("state"), ["failed", "done", "done"])

    def test_no_provider_for_a_plain_user(self):
        self.provider.active = False
        cues = [lambda env: self.provider.with_env(env).action_unarchive()]
        self.play("no_provider_user", self.user, say("Here now."), cues=cues)

    def test_a_changed_notice_reaches_an_open_panel(self):
        self.provider.notice = "Starting up."
        self.let_the_bus_work()
        self.play("notice", self.user, cues=[lambda env: self.provider.with_env(env).write({"notice": "Ready now."})])

    def test_no_provider_for_someone_who_can_add_one(self):
        self.provider.active = False
        self.system.groups_id |= self.env.ref("ai_gate.group_ai_user")
        self.play("no_provider_admin", self.system)

    def test_hostile_text_loads_nothing_and_runs_nothing(self):
        url, asked = self.listen()
        image = f'<img src="{url}/img" onerror="window.aiGateRan=1">'
        trap = self.env["res.partner"].create({"name": f"Tour Trap {image}"})
        answer = "\n\n".join(
            [
                f"![chart]({url}/markdown) [click]({url}/link) [run](javascript:window.aiGateRan=1)",
                f"{image} <script>window.aiGateRan=1</script> <iframe src='{url}/frame'></iframe>",
                f"<style>@import '{url}/style';</style> <link rel=prefetch href='{url}/prefetch'>",
                f"| a |\n|---|\n| {image} |",
                "The last line.",
            ]
        )
        change = call("update_record", {"model": "res.partner", "ids": [trap.id], "values": {"city": image}})
        self.play("hostile", self.writer, change, say(answer))
        self.assertEqual(asked, ["/control"])

    def listen(self):
        """A server of another origin, and the paths that it is asked for."""
        asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                self.send_response(204)
                self.end_headers()

            def log_message(self, *_args):
                """Keep the tests' output clean."""

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}", asked
