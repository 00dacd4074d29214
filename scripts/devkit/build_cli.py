"""`scripts/build18` and `scripts/build19`."""

import argparse
from pathlib import Path

from . import addon
from .console import say


def main(series: int) -> int:
    about = f"Write the addon's Odoo {series} form into FOLDER/{addon.NAME}, for an addons path or for pip."
    parser = argparse.ArgumentParser(prog=f"scripts/build{series}", description=about)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    say(str(addon.export(parser.parse_args().folder, series)))
    return 0
