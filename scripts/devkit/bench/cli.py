"""Measure the addon against its targets, on a throw-away database. The exit status is 1 if one is missed."""

import argparse

from .. import databases, hosts
from ..console import say
from . import batches, bills, effects, forms, hostile, knowledge, live, quality, reads, scale, sheets, writes

BENCHMARKS = {
    "batches": batches,
    "bills": bills,
    "effects": effects,
    "forms": forms,
    "knowledge": knowledge,
    "reads": reads,
    "scale": scale,
    "sheets": sheets,
    "writes": writes,
}
#: These take options of their own, and make their own database.
WITH_OPTIONS = {"eval": quality, "hostile": hostile}


def main() -> int:
    about = {name: module.__doc__ for name, module in (BENCHMARKS | WITH_OPTIONS).items()} | live.BENCHMARKS
    listing = "\n".join(f"  {name:12}{text}" for name, text in about.items())
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description=__doc__, epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("benchmark", choices=about)
    parser.add_argument("--series", type=int, choices=hosts.SERIES)
    parser.add_argument("--verbose", action="store_true", help="list what is behind each figure")
    for module in WITH_OPTIONS.values():
        module.add_arguments(parser)
    arguments = parser.parse_args()
    name = arguments.benchmark
    if name != "eval" and (arguments.half or arguments.provider or arguments.model or arguments.base_url):
        parser.error("only eval takes --half and a model")
    if name != "hostile" and (arguments.seed, arguments.count) != (None, None):
        parser.error("only hostile takes --seed and --count")
    if arguments.count is not None and arguments.count < 1:
        parser.error("--count must be at least 1")
    host = hosts.choose(arguments.series)
    say(f"Odoo {host.series}: {about[name]}")
    if name in WITH_OPTIONS:
        return 0 if WITH_OPTIONS[name].run(host, arguments) else 1
    if name in live.BENCHMARKS:
        return 0 if live.run(host, name) else 1
    with databases.with_addon(host, getattr(BENCHMARKS[name], "TEMPLATE", databases.FULL)) as instance:
        return 0 if BENCHMARKS[name].run(instance, arguments.verbose) else 1
