"""Rewrites the addon for Odoo 19. Every line keeps its number, so tracebacks point into the source."""

import re
from collections.abc import Iterable
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from .console import DevkitError
from .rules19 import LEFT_ALONE, REFUSALS, RULES, Rule

SUFFIXES = (".py", ".xml", ".js", ".csv")


def translate_tree(root: Path, paths: Iterable[Path]) -> None:
    problems = []
    for path in paths:
        if path.suffix in SUFFIXES:
            before = (root / path).read_text(encoding="utf-8")
            try:
                after = translate(path.as_posix(), before)
            except DevkitError as error:
                problems.append(str(error))
                continue
            if after != before:
                (root / path).write_text(after, encoding="utf-8")
    if problems:
        raise DevkitError("The 19 build cannot translate this (see scripts/devkit/rules19.py):\n" + "\n".join(problems))


def translate(path: str, text: str) -> str:
    if _matches(path, LEFT_ALONE):
        return text
    for rule in RULES:
        if _matches(path, rule.files):
            rewritten = re.sub(rule.within, partial(_apply, rule), text, flags=re.DOTALL)
            if rewritten.count("\n") != text.count("\n"):
                raise DevkitError(f"{path}: the rule for {rule.pattern} adds or removes a line")
            text = rewritten
    problems = [
        f"{path}:{len(text[: found.end()].splitlines())}: {found[0].strip()}: {refusal.advice}"
        for refusal in REFUSALS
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
