"""Rewrites the addon for a later Odoo. Every line keeps its number, so tracebacks point into the source."""

import re
from collections.abc import Iterable
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from .build_rules import BUILDS, LEFT_ALONE, Rule
from .console import DevkitError

SUFFIXES = (".py", ".xml", ".js", ".csv")


def translate_tree(root: Path, paths: Iterable[Path], series: int) -> None:
    problems = []
    for path in paths:
        if path.suffix in SUFFIXES:
            before = (root / path).read_text(encoding="utf-8")
            try:
                after = translate(path.as_posix(), before, series)
            except DevkitError as error:
                problems.append(str(error))
                continue
            if after != before:
                (root / path).write_text(after, encoding="utf-8")
    if problems:
        title = f"The {series} build cannot translate this (see scripts/devkit/build_rules.py):"
        raise DevkitError("\n".join([title, *problems]))


def translate(path: str, text: str, series: int) -> str:
    if _matches(path, LEFT_ALONE):
        return text
    for rule in BUILDS[series].rules:
        if _matches(path, rule.files):
            rewritten = re.sub(rule.within, partial(_apply, rule), text, flags=re.DOTALL)
            if rewritten.count("\n") != text.count("\n"):
                raise DevkitError(f"{path}: the rule for {rule.pattern} adds or removes a line")
            text = rewritten
    problems = [
        f"{path}:{len(text[: found.end()].splitlines())}: {found[0].strip()}: {refusal.advice}"
        for refusal in BUILDS[series].refusals
        if _matches(path, refusal.files)
        for found in re.finditer(refusal.pattern, text)
    ]
    if problems:
        raise DevkitError("\n".join(problems))
    return text


def _apply(rule: Rule, region: re.Match[str]) -> str:
    return re.sub(rule.pattern, rule.replacement, region[0])


def _matches(path: str, patterns: str) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns.split())
