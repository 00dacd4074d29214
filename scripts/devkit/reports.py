"""The wkhtmltopdf with which Odoo prints."""

import os
import shlex
import shutil
from pathlib import Path

from . import debian
from .cache import build_once, cache
from .console import DevkitError, say

NAME = "wkhtmltopdf"


def provide(folder: Path) -> None:
    """Install it or, without root, put it into `folder`, which has to be on Odoo's PATH."""
    if shutil.which(NAME):
        return
    if not debian.available():
        raise DevkitError("The tests of printing need wkhtmltopdf on PATH.")
    say("Getting wkhtmltopdf")
    if not os.geteuid():
        debian.install([NAME])
        return
    root = build_once(cache() / NAME, lambda target: debian.unpack([NAME], target))
    plugins = os.pathsep.join(map(str, root.glob("usr/lib/*/qt5/plugins")))
    command = ["env", f"LD_LIBRARY_PATH={debian.library_path(root)}", f"QT_PLUGIN_PATH={plugins}"]
    script = folder / NAME
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*command, str(root / "usr/bin" / NAME)])} "$@"\n')
    script.chmod(0o755)
