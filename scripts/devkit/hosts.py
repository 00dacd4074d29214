"""Finding or fetching the Odoo that hosts the addon."""

import http.client
import os
import re
import shutil
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from . import debian
from .cache import build_once, cache, digest, scratch
from .console import DevkitError, say
from .process import run

SERIES = (17, 19)
DOWNLOAD = "https://nightly.odoo.com/17.0/nightly/src/odoo_17.0.latest.tar.gz"
DEBIAN_ROOT = "usr/lib/python3/dist-packages"
# Debian's Odoo links to these instead of bundling them. Not from sid, whose Font Awesome has other icons.
DEBIAN_ASSETS = ("fonts-font-awesome", "libjs-jquery", "libjs-jquery-form", "libjs-underscore")


class UnreachableError(DevkitError):
    """Odoo's download did not answer."""


@dataclass(frozen=True)
class Host:
    series: int
    root: Path

    @classmethod
    def at(cls, root: Path) -> "Host":
        release = root / "odoo/release.py"
        found = release.is_file() and re.search(r"^version_info = \((\d+), 0,", release.read_text(), re.MULTILINE)
        if not found or int(found[1]) not in SERIES:
            raise DevkitError(f"{root} is not a checkout of Odoo 17.0 or 19.0 (see its odoo/release.py).")
        return cls(int(found[1]), root)

    @property
    def addons(self) -> list[Path]:
        return [path for path in (self.root / "odoo/addons", self.root / "addons") if path.is_dir()]

    @property
    def identity(self) -> str:
        """Changes when a database made by this Odoo can no longer be trusted to match it."""
        tracked = (self.root / ".git").exists() and shutil.which("git")
        commit = run(["git", "-c", "safe.directory=*", "-C", self.root, "rev-parse", "HEAD"]) if tracked else ""
        return digest(str(self.root), (self.root / "odoo/release.py").read_bytes(), commit)


def choose(series: int | None = None) -> Host:
    """The Odoo of that series; by default ODOO_SRC, else 17, else 19."""
    if source := os.environ.get("ODOO_SRC"):
        host = Host.at(Path(source).expanduser().resolve())
        if series in (None, host.series):
            return host
    if series != 19:
        try:
            return Host.at(build_once(cache() / "odoo-17", _download_17))
        except UnreachableError as error:
            if series:
                raise
            say(f"{error}\nUsing Debian's Odoo 19 instead, with the addon's 19 build.")
    return Host.at(build_once(cache() / "odoo-19", _unpack_19) / DEBIAN_ROOT)


def every() -> list[Host]:
    """Odoo 19, and 17 too when it is at hand."""
    try:
        return [choose(17), choose(19)]
    except UnreachableError as error:
        say(f"{error}\nOdoo 17 is NOT tested in this run: only Debian's Odoo 19, with the addon's 19 build.")
        return [choose(19)]


def _download_17(target: Path) -> None:
    url = os.environ.get("AI_GATE_ODOO_URL") or DOWNLOAD
    say(f"Downloading Odoo 17 from {url}")
    with scratch() as folder:
        archive = folder / "odoo.tar.gz"
        try:
            with urllib.request.urlopen(url, timeout=30) as response, archive.open("wb") as file:
                shutil.copyfileobj(response, file)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise UnreachableError(
                f"Odoo 17 could not be downloaded ({error}). To use a checkout of it, set ODOO_SRC."
            ) from error
        try:
            run(["tar", "-xzf", archive, "-C", target, "--strip-components=1", "--no-same-owner"])
            if Host.at(target).series != 17:
                raise DevkitError("It is another series.")
        except DevkitError as error:
            raise UnreachableError(f"What {url} sent is not a whole Odoo 17: {error}") from error


def _unpack_19(target: Path) -> None:
    if not debian.available():
        raise DevkitError("Odoo 19 comes from Debian, and this machine has no apt. Set ODOO_SRC to a checkout of Odoo.")
    say("Downloading Debian's Odoo 19 (about 125 MB)")
    debian.unpack_alone(target, DEBIAN_ASSETS, unstable=["odoo-19"])
