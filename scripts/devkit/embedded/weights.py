"""Get the best model that can be had, as a file that llama.cpp loads."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..cache import build_once, digest
from ..console import DevkitError
from . import llama
from .catalog import Model
from .workshop import HERE, StepFailed, Workshop

GIGABYTE = 10**9
# The download, its GGUF form and the quantized file lie on the disk together for a moment.
ROOM_PER_DOWNLOADED_BYTE = 2.4
FILE = "model.gguf"


class Unavailable(Exception):
    """This model cannot be had, though another may be."""


def choose(workshop: Workshop, models: Sequence[Model]) -> Model:
    """The first of `models` that is in the cache or can be downloaded into it."""
    for model in models:
        try:
            if not _home(workshop, model).exists():
                _checkpoint(workshop, model)
            return model
        except Unavailable as error:
            workshop.say(f"Cannot download {model.name}: {error}")
    raise DevkitError("No embedded model could be downloaded. Try again, or choose another model with --provider.")


def quantized(workshop: Workshop, model: Model, programs: Path) -> Path:
    """The model's file, in a folder of its own. The download is dropped once that exists."""

    def build(folder: Path) -> None:
        full = folder / "full.gguf"
        workshop.step(
            f"Converting {model.name}",
            [workshop.python(), HERE / "convert.py", _checkpoint(workshop, model), full, model.pre_tokenizer],
        )
        workshop.step(
            f"Quantizing {model.name}",
            [programs / "llama-quantize", full, folder / FILE, model.quantization, str(llama.cores())],
        )
        full.unlink()

    home = build_once(_home(workshop, model), build)
    shutil.rmtree(_download_folder(workshop, model), ignore_errors=True)
    return home / FILE


def _home(workshop: Workshop, model: Model) -> Path:
    return workshop.folder / f"{model.name}-{model.quantization}-{digest(model.revision, model.pre_tokenizer)}"


def _download_folder(workshop: Workshop, model: Model) -> Path:
    return workshop.folder / f"{model.name}-download-{digest(model.revision)}"


def _checkpoint(workshop: Workshop, model: Model) -> Path:
    def download(folder: Path) -> None:
        needed, free = model.gigabytes * ROOM_PER_DOWNLOADED_BYTE, shutil.disk_usage(folder).free / GIGABYTE
        if free < needed:
            raise Unavailable(f"preparing it takes {needed:.0f} GB in {workshop.folder}, and {free:.0f} GB are free")
        files = ("config.json", "tokenizer.json", *model.shards)
        try:
            workshop.step(
                f"Downloading {model.repository} from Hugging Face",
                [workshop.python(), HERE / "download.py", model.repository, model.revision, folder, *files],
                env={"HF_HOME": str(folder / "client"), "HF_HUB_DISABLE_PROGRESS_BARS": "1"},
                progress=lambda _output: f"{_size(folder) / GIGABYTE:.1f} of {model.gigabytes} GB",
            )
        except StepFailed as error:
            raise Unavailable(error.last_line) from error

    return build_once(_download_folder(workshop, model), download)


def _size(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # the client renames each file as it completes
            total += path.stat().st_size
    return total
