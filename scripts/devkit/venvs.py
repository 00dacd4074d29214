"""The Python environments: one for each Odoo, one for the linters, and those for the SDKs that tests talk to."""

import os
import re
import shutil
import sys
from pathlib import Path

from .cache import SCRIPTS, bytecode, cache, digest, lock
from .console import DevkitError, say
from .hosts import Host
from .process import capture, run

REQUIREMENTS = SCRIPTS / "requirements"
# The releases for which Odoo's pins have wheels, best first.
PYTHONS = ("3.11", "3.12", "3.10")
# host.txt has stand-ins for these; nothing here needs LDAP.
REPLACED = re.compile(r"^(gevent|greenlet|psycopg2|python-ldap)\b.*$", re.MULTILINE | re.IGNORECASE)
# Odoo 18 pins a release that today's setuptools cannot build. The other is its pin for Python 3.12.
BUILDABLE = ("cbor2==5.4.2", "cbor2==5.6.2")


def for_host(host: Host) -> Path:
    """The interpreter that runs this Odoo."""
    own = REQUIREMENTS / "odoo-19.txt" if host.series == 19 else host.root / "requirements.txt"
    if not own.is_file():
        raise DevkitError(f"{own} is missing, so the Odoo there is incomplete.")
    pins = REPLACED.sub("", own.read_text()).replace(*BUILDABLE)
    return prepare(str(host.series), pins, (REQUIREMENTS / "host.txt").read_text())


def for_tools() -> Path:
    """The interpreter that has the linters and runs the scripts' own tests."""
    files = (REQUIREMENTS / "lint.txt", SCRIPTS / "devkit/embedded/requirements.txt")
    return prepare("lint", *(file.read_text() for file in files))


def for_peers(name: str) -> Path:
    """The interpreter that has what `requirements/<name>.txt` lists."""
    return prepare(name, (REQUIREMENTS / f"{name}.txt").read_text())


def prepare(name: str, *requirements: str) -> Path:
    """The interpreter of the venv of that name, which has what these requirements files' texts list."""
    folder = cache() / f"venv-{name}"
    python, stamp, wanted = folder / "bin/python", folder / "installed", digest(*requirements)
    with lock(folder.name):
        if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
            say(f"Installing Python packages into {folder}")
            if not (python.exists() and (folder / "bin/pip").exists()):
                run([_base_python(), "-m", "venv", "--clear", folder])
            listing = folder / "requirements.txt"
            listing.write_text("\n".join(requirements))
            # With PYTHONPATH, pip would count packages from elsewhere as installed.
            # It compiles into the cache that Odoo reads, or Odoo's first start would log the compiler's warnings.
            environment = {**os.environ, "PYTHONPATH": "", "PYTHONPYCACHEPREFIX": str(bytecode())}
            run([python, "-m", "pip", "install", "-q", "-r", listing], environment)
            stamp.write_text(wanted)
    return python


def _base_python() -> str:
    """The system's own, if it will do. It is built with optimizations, which one from pyenv usually lacks."""
    current = f"{sys.version_info.major}.{sys.version_info.minor}"
    system = [shutil.which(f"python{version}", path=os.defpath) for version in PYTHONS]
    others = [shutil.which(f"python{version}") for version in PYTHONS]
    for candidate in [*system, sys.executable if current in PYTHONS else None, *others]:
        if candidate and capture([candidate, "-c", "import ensurepip, venv"])[0] == 0:
            return candidate
    raise DevkitError("Odoo needs Python 3.10, 3.11 or 3.12 with its venv module (on Debian: python3-venv).")
