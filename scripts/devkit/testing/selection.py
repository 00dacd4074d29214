"""Which tests there are, and which of them `--only` names."""

import ast
import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from ..console import DevkitError


class Kind(Enum):
    """Where a test lives, which decides how it runs."""

    ODOO = "tests/*/test_*.py"
    LIVE = "tests/live/test_*.py"
    SCRIPTS = "scripts/devkit/**/test_*.py"


@dataclass(frozen=True)
class Target:
    kind: Kind
    path: Path
    # "" for the whole file, "Class" or "Class.method".
    member: str = ""


def select(root: Path, names: Sequence[str]) -> list[Target]:
    """The targets that `names` stand for, or every test file if there are none."""
    # The first pattern matches the live tests too, and the later one wins.
    kinds = {path.relative_to(root): kind for kind in Kind for path in sorted(root.glob(kind.value))}
    files = [Target(kind, path) for path, kind in kinds.items()]
    if not names:
        return files
    known: dict[str, list[Target]] = {}
    for file in files:
        for name in (file.path.stem, file.path.name, file.path.as_posix()):
            known.setdefault(name, []).append(file)
        for member in members(root / file.path):
            known.setdefault(member, []).append(Target(file.kind, file.path, member))
        for group in {file.kind.name.lower(), file.path.parent.name}:
            known.setdefault(group, []).append(file)
    chosen = []
    for name in names:
        owner = name.partition(".")[0]
        if name in known:
            chosen += known[name]
        elif owner in known and all(target.member for target in known[owner]):
            # The method may be inherited. If it is misspelt, the run fails for running no test.
            chosen += [Target(target.kind, target.path, name) for target in known[owner]]
        else:
            close = difflib.get_close_matches(name, known)
            hint = f" Did you mean {' or '.join(close)}?" if close else ""
            raise DevkitError(f"No test folder, file, class or method is called {name}.{hint}")
    return list(dict.fromkeys(chosen))


def members(path: Path) -> list[str]:
    """Each class of a file, and each `Class.method` that is a test."""
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError:
        # Running the file reports this; it must not stop a run of other files.
        return []
    found = []
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            methods = [item.name for item in node.body if isinstance(item, ast.FunctionDef)]
            found += [node.name, *(f"{node.name}.{name}" for name in methods if name.startswith("test"))]
    return found
