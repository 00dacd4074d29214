"""Printing a figure beside its target."""

from ..console import say


def figure(what: str, value: str, target: str = "", met: bool = True) -> bool:
    say(f"  {what:58}{value:>12}  {target and f'target {target}: ' + ('met' if met else 'MISSED')}".rstrip())
    return met
