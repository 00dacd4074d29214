"""Debian packages, from the mirror that this machine's apt is set up for."""

import getpass
import os
import shutil
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .cache import lock, scratch
from .console import DevkitError
from .process import run

KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def available() -> bool:
    return bool(shutil.which("apt-get") and shutil.which("dpkg-deb"))


def install(packages: Sequence[str]) -> None:
    """Install into the system. Needs root."""
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    apt = ["apt-get", "-q", "-o", "DPkg::Lock::Timeout=300"]
    with lock("apt"):
        run([*apt, "update"], environment)
        run([*apt, "install", "-y", "--no-install-recommends", *packages], environment)


def unpack(packages: Sequence[str], target: Path) -> None:
    """Unpack packages, and those of their dependencies that the system lacks. Needs no root."""
    with _private_apt() as (apt, folder):
        run([*apt, "update"])
        run([*apt, "install", "-y", "--download-only", "--no-install-recommends", "--reinstall", *packages])
        _extract(folder / "cache/archives", target)


def unpack_alone(target: Path, packages: Sequence[str], unstable: Sequence[str]) -> None:
    """Unpack `packages` of this system's release and `unstable` of Debian's sid, without dependencies."""
    with _private_apt() as (apt, folder):
        run([*apt, "update"])
        run([*apt, "download", *packages], cwd=folder)
        mirror = run([*apt, "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"]).split()
        if not mirror or not KEYRING.exists():
            raise DevkitError("apt has no Debian mirror on this machine. Set ODOO_SRC to a checkout of Odoo.")
        sources = folder / "sources.list"
        sources.write_text(f"deb [signed-by={KEYRING}] {mirror[0]} sid main\n")
        apt += ["-o", f"Dir::Etc::SourceList={sources}", "-o", f"Dir::Etc::SourceParts={folder / 'empty'}"]
        run([*apt, "update"])
        run([*apt, "download", *unstable], cwd=folder)
        _extract(folder, target)


def library_path(root: Path) -> str:
    """The LD_LIBRARY_PATH for programs unpacked under `root`."""
    triplet = sysconfig.get_config_var("MULTIARCH") or ""
    folders = (f"usr/lib/{triplet}", f"lib/{triplet}", f"usr/lib/{triplet}/pulseaudio", "usr/lib")
    return os.pathsep.join(str(root / folder) for folder in folders)


@contextmanager
def _private_apt() -> Iterator[tuple[list[str], Path]]:
    """An apt-get with its own package lists and downloads, which leaves the system's alone."""
    with scratch() as folder:
        for name in ("lists/partial", "cache/archives/partial", "empty"):
            (folder / name).mkdir(parents=True)
        options = {
            "Dir::State::Lists": folder / "lists",
            "Dir::Cache": folder / "cache",
            "Acquire::Languages": "none",
            "Acquire::Retries": 3,
            "APT::Sandbox::User": getpass.getuser(),
            "Debug::NoLocking": 1,
        }
        # The system's hooks act on the system's folders. Only a file can clear a list of them.
        hooks = folder / "hooks.conf"
        hooks.write_text("#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n")
        yield ["apt-get", "-q", "-c", str(hooks), *(f"-o{name}={value}" for name, value in options.items())], folder


def _extract(folder: Path, target: Path) -> None:
    for package in sorted(folder.glob("*.deb")):
        run(["dpkg-deb", "-x", package, target])
