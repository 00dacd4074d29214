"""The demo's database, which is kept between runs: one for each series and port."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .. import addon, databases
from ..cache import build_once, lock
from ..console import DevkitError, say
from ..hosts import Host
from ..instance import Instance
from ..postgres import reachable_cache


@contextmanager
def opened(host: Host, port: int, reset: bool) -> Iterator[Instance]:
    """Start the database, with the work tree's addon installed or upgraded."""
    folder = reachable_cache() / f"demo-{host.series}-{port}"
    origin = databases.template_path(host, databases.SALES).name

    def build(target: Path) -> None:
        databases.save(databases.prepare(host, databases.SALES), target)
        (target / "origin").write_text(origin)

    with lock(f"{folder.name}-running", busy=DevkitError(f"A demo is already on port {port}. Use another --port.")):
        if reset and folder.exists():
            shutil.rmtree(folder)
        build_once(folder, build)
        if (folder / "origin").read_text() != origin:
            raise DevkitError(
                f"The demo in {folder} was made with another Odoo or PostgreSQL. "
                "Use --reset to start afresh, or another --port to keep it."
            )
        log = folder / "odoo.log"
        log.touch(0o600)
        log.write_text("")
        with databases.opened(host, folder, log, durable=True) as instance:
            _bring_up_to_date(instance)
            yield instance


def _bring_up_to_date(instance: Instance) -> None:
    root = addon.stage(instance.folder / "addons", instance.host.series)
    instance.addons.append(root.parent)
    stamp, wanted = instance.folder / "installed", addon.fingerprint(root)
    known = stamp.exists()
    if not known or stamp.read_text() != wanted:
        say("Upgrading the addon, whose source changed" if known else "Installing the addon")
        for complaint in instance.install(addon.NAME, upgrade=known):
            say(str(complaint))
        stamp.write_text(wanted)
