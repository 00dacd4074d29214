"""The Python names that a release offered to other addons, worked out from its source."""

import ast
from importlib.util import resolve_name

from devkit import addon


def offered(release, root):
    """By module, the public names that it defines. `root` holds the release's source."""
    imported = {module for example in release.examples for module in _imports(root, example)}
    return {module: sorted(_defined(root, module)) for module in sorted({*release.modules, *imported})}


def _file(root, module):
    return root / f"{module.replace('.', '/')}.py"


def _imports(root, module):
    """The addon's own modules, which it imports relatively."""
    package = f"{addon.NAME}.{module}".rpartition(".")[0]
    for node in ast.walk(ast.parse(_file(root, module).read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                submodule = f"{source}.{alias.name}".partition(".")[2]
                yield submodule if _file(root, submodule).exists() else source.partition(".")[2]


def _defined(root, module):
    names = set()
    for node in ast.parse(_file(root, module).read_bytes()).body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names |= {each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)}
    return {name for name in names if not name.startswith("_")}
