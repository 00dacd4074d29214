"""Databases with Odoo's demo data: built once as templates, then copied for each use.

A template is a stopped PostgreSQL cluster and a file store. Each copy gets a server of its own, so
runs share nothing that could need cleaning up.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import addon
from .cache import SCRIPTS, build_once, cache, digest, scratch
from .console import say
from .hosts import Host
from .instance import Instance
from .postgres import Postgres, hand_over

PREPARE = SCRIPTS / "devkit/inside/prepare_template.py"
SEED = SCRIPTS / "devkit/inside/seed_demo.py"


@dataclass(frozen=True)
class Template:
    name: str
    modules: tuple[str, ...]
    wait: str


MAIL = Template("mail", ("mail",), "about a minute")
SALES = Template("sales", ("sale_management", "crm"), "2 to 3 minutes")
APPS = (*SALES.modules, "account", "stock", "purchase", "project", "hr")
FULL = Template("full", (*APPS, "base_automation"), "4 to 6 minutes")
TEMPLATES = {template.name: template for template in (MAIL, SALES, FULL)}


def template_path(host: Host, template: Template) -> Path:
    key = digest(host.identity, Postgres.find().major, *template.modules, PREPARE.read_bytes())
    return cache() / "templates" / f"{host.series}-{template.name}-{key}"


def prepare(host: Host, template: Template) -> Path:
    def build(target: Path) -> None:
        say(f"Odoo {host.series}: building a database with {', '.join(template.modules)} (once; {template.wait})")
        with scratch() as folder:
            Postgres.find().initialise(folder / "cluster")
            with opened(host, folder, folder / "odoo.log") as instance:
                instance.install(*template.modules)
                instance.shell(PREPARE)
            save(folder, target)

    return build_once(template_path(host, template), build)


def save(source: Path, target: Path) -> None:
    """Copy a database that is not running."""
    for part in ("cluster", "data"):
        shutil.copytree(source / part, target / part)


@contextmanager
def opened(host: Host, folder: Path, log: Path, durable: bool = False) -> Iterator[Instance]:
    """Start the database that is in `folder`."""
    hand_over(folder / "cluster")
    (folder / "data").mkdir(exist_ok=True)
    (folder / "data").chmod(0o700)
    with Postgres.find().serve(folder / "cluster", durable) as postgres:
        yield Instance(host, folder, postgres, log)


@contextmanager
def copy_of(host: Host, source: Template | Path, log: Path | None = None, durable: bool = False) -> Iterator[Instance]:
    """A throw-away copy of a template or of a saved database."""
    with scratch() as folder:
        save(prepare(host, source) if isinstance(source, Template) else source, folder)
        with opened(host, folder, log or folder / "odoo.log", durable) as instance:
            yield instance


@contextmanager
def with_addon(host: Host, template: Template = FULL, log: Path | None = None) -> Iterator[Instance]:
    """A throw-away copy of a template, with the work tree's addon installed."""
    with copy_of(host, template, log) as instance:
        instance.addons.append(addon.stage(instance.folder / "addons", host.series).parent)
        instance.install(addon.NAME)
        yield instance
