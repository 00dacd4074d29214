"""The Chromium that runs tours."""

import os
import shlex
import shutil
from pathlib import Path

from . import debian
from .cache import build_once, cache
from .console import DevkitError, say

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
PACKAGES = ("chromium", "fonts-liberation")
FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
)


def wrapper(folder: Path) -> Path:
    """Write a `google-chrome` that reaches loopback only into `folder`, which goes first on Odoo's PATH."""
    folder.mkdir(exist_ok=True)
    script = folder / "google-chrome"
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*_command(), *FLAGS])} "$@"\n')
    script.chmod(0o755)
    return folder


def _command() -> list[str]:
    if installed := next(filter(None, map(shutil.which, NAMES)), None):
        return [installed]
    if not debian.available():
        raise DevkitError("The tours need Chromium or Google Chrome on PATH.")
    if os.geteuid():
        return unpacked()
    say("Installing Chromium")
    debian.install(PACKAGES)
    return ["/usr/bin/chromium"]


def unpacked() -> list[str]:
    root = cache() / "chromium"

    def build(target: Path) -> None:
        say("Downloading Chromium")
        debian.unpack(PACKAGES, target)
        (target / "fonts.conf").write_text(
            '<fontconfig><dir prefix="relative">usr/share/fonts</dir>'
            '<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>\n'
        )

    build_once(root, build)
    variables = [f"LD_LIBRARY_PATH={debian.library_path(root)}", f"FONTCONFIG_FILE={root / 'fonts.conf'}"]
    return ["env", *variables, str(root / "usr/lib/chromium/chromium")]
