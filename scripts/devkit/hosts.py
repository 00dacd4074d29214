"""Finding or fetching the Odoo that hosts the addon."""

import http.client
import os
import re
import shutil
import urllib.request
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import debian
from .cache import build_once, cache, digest, scratch
from .console import DevkitError, say
from .process import run

SERIES = (17, 18, 19)
DOWNLOAD = "https://nightly.odoo.com/{series}.0/nightly/src/odoo_{series}.0.latest.tar.gz"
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
            raise DevkitError(f"{root} is not a checkout of Odoo 17.0, 18.0 or 19.0 (see its odoo/release.py).")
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
    if (named := _named()) and series in (None, named.series):
        return named
    if series != 19:
        wanted = series or 17
        try:
            return Host.at(build_once(_tree(wanted), partial(_download, wanted)))
        except UnreachableError as error:
            if series:
                raise
            say(f"{error}\nUsing Debian's Odoo 19 instead, with the addon's 19 build.")
    return Host.at(build_once(_tree(19), _unpack_19) / DEBIAN_ROOT)


def every() -> list[Host]:
    """Odoo 17 if it is at hand or can be downloaded, 18 if it is at hand, and 19."""
    found = []
    try:
        found.append(choose(17))
    except UnreachableError as error:
        say(f"{error}\nOdoo 17 is NOT tested in this run.")
    if is_at_hand(18):
        found.append(choose(18))
    else:
        say(f"Odoo 18 is NOT tested in this run. To test it, put a checkout at {_tree(18)}, or set ODOO_SRC.")
    return [*found, choose(19)]


def is_at_hand(series: int) -> bool:
    """Whether `choose` finds it without a download."""
    named = _named()
    return _tree(series).exists() or bool(named and named.series == series)


def _named() -> Host | None:
    source = os.environ.get("ODOO_SRC")
    return Host.at(Path(source).expanduser().resolve()) if source else None


def _tree(series: int) -> Path:
    return cache() / f"odoo-{series}"


def _download(series: int, target: Path) -> None:
    url = os.environ.get("AI_GATE_ODOO_URL") or DOWNLOAD.format(series=series)
    say(f"Downloading Odoo {series} from {url}")
    with scratch() as folder:
        archive = folder / "odoo.tar.gz"
        try:
            with urllib.request.urlopen(url, timeout=30) as response, archive.open("wb") as file:
                shutil.copyfileobj(response, file)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise UnreachableError(
                f"Odoo {series} could not be downloaded ({error}). To use a checkout of it, set ODOO_SRC."
            ) from error
        try:
            run(["tar", "-xzf", archive, "-C", target, "--strip-components=1", "--no-same-owner"])
            if Host.at(target).series != series:
                raise DevkitError("It is another series.")
        except DevkitError as error:
            raise UnreachableError(f"What {url} sent is not a whole Odoo {series}: {error}") from error


def _unpack_19(target: Path) -> None:
    if not debian.available():
        raise DevkitError("Odoo 19 comes from Debian, and this machine has no apt. Set ODOO_SRC to a checkout of Odoo.")
    say("Downloading Debian's Odoo 19 (about 125 MB)")
    debian.unpack_alone(target, DEBIAN_ASSETS, unstable=["odoo-19"])
