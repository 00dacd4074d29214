"""A folder that no path leaves. Each step of a path is opened from the one before, and none may be a link."""

import errno
import os
import re
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from ..net.errors import OutsideError

MAX_BYTES = 10_000_000
MAX_DEPTH = 16
#: Windows cannot open a file from its folder, or refuse to follow a link.
IS_SUPPORTED = hasattr(os, "O_DIRECTORY") and hasattr(os, "O_NOFOLLOW")
WORDS = {
    errno.ENOENT: ("not_found", "does not exist"),
    errno.ENOTDIR: ("invalid_arguments", "is a file, or lies inside one"),
    errno.ENAMETOOLONG: ("invalid_arguments", "has too long a name"),
}


def steps(path: str) -> list[str]:
    """Backslashes count as slashes, since models write both."""
    parts = re.split(r"[/\\]", path)
    if ".." in parts or re.match(r"[/\\]|~(/|$)|[A-Za-z]:[/\\]", path):
        raise _denied(path)
    parts = [part for part in parts if part not in ("", ".")]
    if len(parts) > MAX_DEPTH or not path.isprintable():
        raise OutsideError("invalid_arguments", f"A path has at most {MAX_DEPTH} parts, and no control characters.")
    return parts


def _denied(path: str) -> OutsideError:
    return OutsideError(
        "access_denied", f"{path}: access denied. A path stays inside your folder, and follows no link."
    )


@dataclass(frozen=True)
class Folder:
    #: Trusted, and may be a link itself.
    base: str
    #: From there to the owner's own folder, which is made when it is first written to.
    own: tuple[str, ...]

    def made(self) -> str:
        with self._opened(".", [], create=True):
            return os.path.join(self.base, *self.own)

    def read(self, path: str) -> bytes:
        *folders, name = self._file_steps(path)
        with self._opened(path, folders) as folder:
            self._check_file(path, name, folder)
            with open(os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder), "rb") as file:
                data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise OutsideError("too_large", f"{path} is larger than the limit of {MAX_BYTES} bytes.")
        return data

    def read_if_any(self, path: str) -> bytes | None:
        try:
            return self.read(path)
        except OutsideError as error:
            if error.code != "not_found":
                raise
        return None

    def save(self, path: str, data: bytes) -> None:
        """A reader sees the old file or the new one, never a part."""
        *folders, name = self._file_steps(path)
        draft = f".draft-{secrets.token_hex(8)}"
        with self._opened(path, folders, create=True) as folder:
            mode = 0o600
            with suppress(FileNotFoundError):
                mode = self._check_file(path, name, folder) & 0o777
            try:
                with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, dir_fd=folder), "wb") as file:
                    os.fchmod(file.fileno(), mode)
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                os.replace(draft, name, src_dir_fd=folder, dst_dir_fd=folder)
            finally:
                with suppress(FileNotFoundError):
                    os.unlink(draft, dir_fd=folder)

    def entries(self, path: str) -> list[dict[str, Any]]:
        if not steps(path) and not os.path.lexists(os.path.join(self.base, *self.own)):
            return []
        with self._opened(path, steps(path)) as folder, os.scandir(folder) as found:
            return sorted(map(_entry, found), key=lambda entry: entry["name"].casefold())

    def _file_steps(self, path: str) -> list[str]:
        if not steps(path) or path.endswith("/"):
            raise OutsideError("invalid_arguments", "The path must name a file, not a folder.")
        return steps(path)

    def _check_file(self, path: str, name: str, folder: int) -> int:
        mode = os.lstat(name, dir_fd=folder).st_mode
        if stat.S_ISDIR(mode):
            raise OutsideError("invalid_arguments", f"{path} is a folder. Use list_directory.")
        if not stat.S_ISREG(mode):
            raise _denied(path)
        return mode

    @contextmanager
    def _opened(self, path: str, folders: list[str], create: bool = False) -> Iterator[int]:
        try:
            folder = os.open(self.base, os.O_RDONLY | os.O_DIRECTORY)
        except OSError:
            raise OutsideError("unavailable", "The folder in ai_gate_files_path cannot be opened.") from None
        try:
            for name in (*self.own, *folders):
                if create:
                    with suppress(FileExistsError):
                        os.mkdir(name, 0o700, dir_fd=folder)
                if stat.S_ISLNK(os.lstat(name, dir_fd=folder).st_mode):
                    raise _denied(path)
                outer, folder = folder, os.open(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=folder)
                os.close(outer)
            yield folder
        except OSError as error:
            if error.errno == errno.ELOOP:
                raise _denied(path) from None
            code, words = WORDS.get(error.errno or 0, ("file_error", f"cannot be used ({error.strerror})"))
            raise OutsideError(code, f"{path} {words}.") from None
        finally:
            os.close(folder)


def _entry(entry: os.DirEntry[str]) -> dict[str, Any]:
    name = os.fsencode(entry.name).decode(errors="replace")
    if entry.is_file(follow_symlinks=False):
        return {"name": name, "type": "file", "size": entry.stat(follow_symlinks=False).st_size}
    return {"name": name, "type": "directory" if entry.is_dir(follow_symlinks=False) else "other"}
