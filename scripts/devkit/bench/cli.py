"""Measure the addon against its targets, on a throw-away database. The exit status is 1 if one is missed."""

import argparse

from .. import databases, hosts
from ..console import say
from . import effects, writes

BENCHMARKS = {"effects": effects, "writes": writes}


def main() -> int:
    listing = "\n".join(f"  {name:9}{module.__doc__}" for name, module in BENCHMARKS.items())
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description=__doc__, epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("benchmark", choices=BENCHMARKS)
    parser.add_argument("--series", type=int, choices=(17, 19))
    parser.add_argument("--verbose", action="store_true", help="list what is behind each figure")
    arguments = parser.parse_args()
    host = hosts.choose(arguments.series)
    with databases.with_addon(host) as instance:
        say(f"Odoo {host.series}: {BENCHMARKS[arguments.benchmark].__doc__}")
        return 0 if BENCHMARKS[arguments.benchmark].run(instance, arguments.verbose) else 1
