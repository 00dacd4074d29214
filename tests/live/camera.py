"""One user's browser, taking the manual's pictures."""

import base64
from contextlib import contextmanager

from devkit import console

from . import chromium
from .harness import LOGS, wait_until

WIDTH, HEIGHT = 1280, 800
MOST_BYTES = 200_000
#: For fades, and for avatars that load late.
SETTLE_SECONDS = 2


class Camera:
    """One user's browser."""

    def __init__(self, odoo, page, folder):
        self.odoo, self.page, self.folder = odoo, page, folder

    def open(self, action, menu, record_id=None):
        place = f"action={self.odoo.ref(action)}&menu_id={self.odoo.ref(menu)}"
        # A change of the fragment alone would leave the last screen in place for a moment.
        self.page.send("Page.navigate", url="about:blank")
        wait_until(lambda: self.page.run("location.href === 'about:blank'"), "an empty page")
        self.page.visit(f"/web#{place}" + (f"&id={record_id}&view_type=form" if record_id else ""))
        self.page.see(".o_view_controller")

    def ask(self, text):
        self.start()
        self.page.ask(text)

    def start(self):
        """A new conversation."""
        if not self.page.run("!!document.querySelector('.o_ai_panel')"):
            self.page.click(".o_ai_systray")
        self.page.click(".o_ai_new")
        self.page.see(".o_ai_welcome")

    def take(self, name, height=HEIGHT, only_the_panel=False):
        self.resize(height)
        self.page.run("document.activeElement.blur()")
        console.pause(SETTLE_SECONDS)
        box = self.page.run("document.querySelector('.o_ai_panel')?.getBoundingClientRect().toJSON()")
        clip = (
            {"clip": {**{key: box[key] for key in ("x", "y", "width", "height")}, "scale": 1}} if only_the_panel else {}
        )
        picture = base64.b64decode(self.page.send("Page.captureScreenshot", format="png", **clip)["data"])
        if len(picture) > MOST_BYTES:
            raise console.DevkitError(f"{name}.png would take {len(picture)} bytes, and {MOST_BYTES} is the most.")
        (self.folder / f"{name}.png").write_bytes(picture)
        console.say(f"{name}.png: {len(picture) // 1000} KB")
        self.resize(HEIGHT)

    def resize(self, height):
        size = {"width": WIDTH, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.page.send("Emulation.setDeviceMetricsOverride", **size)


@contextmanager
def camera_of(odoo, login, folder):
    with chromium.opened(odoo.login(login)) as page:
        camera = Camera(odoo, page, folder)
        camera.resize(HEIGHT)
        page.send("Emulation.setScrollbarsHidden", hidden=True)
        try:
            yield camera
        except AssertionError:
            Camera(odoo, page, LOGS).take("failure")
            raise
