"""Programs from npm, installed in the cache."""

import shutil
from pathlib import Path

from .cache import build_once, cache, digest
from .console import DevkitError, say
from .process import capture, run

NODE = 22


def node() -> Path:
    """The one on PATH or, if that is too old, one that micromamba installs."""
    if (found := shutil.which("node")) and int(capture([found, "-p", "parseInt(process.versions.node)"])[1]) >= NODE:
        return Path(found)
    folder = cache() / f"node-{NODE}"
    if not (folder / "bin/node").exists():
        if not shutil.which("micromamba"):
            raise DevkitError(f"This needs Node.js {NODE} or later on PATH, or micromamba to install it with.")
        say(f"Installing Node.js into {folder}")
        run(["micromamba", "create", "-qy", "-p", folder, "--override-channels", "-c", "conda-forge", f"nodejs={NODE}"])
    return folder / "bin/node"


def installed(package: str, version: str) -> Path:
    """The package's folder."""

    def build(target: Path) -> None:
        say(f"Installing {package} {version}")
        npm = shutil.which("npm")
        command = [npm] if npm else [node(), node().with_name("npm")]
        run([*command, "install", "--ignore-scripts", "--no-audit", "--prefix", target, f"{package}@{version}"])

    return build_once(cache() / f"npm-{digest(package, version)}", build) / "node_modules" / package
