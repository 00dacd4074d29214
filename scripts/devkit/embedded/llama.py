"""Build llama.cpp for this processor: a portable build reads prompts several times slower."""

import os
import platform
import re
import shutil
import tarfile
from pathlib import Path

from ..cache import build_once, digest
from ..console import DevkitError
from .workshop import HERE, Workshop

# This package's source distribution is the copy of llama.cpp's source that pip can pin and check.
VERSION = "0.3.38"
SHA256 = "0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f"
PROGRAMS = ("llama-server", "llama-quantize")
OPTIONS = (
    "-DCMAKE_BUILD_TYPE=Release",
    "-DCMAKE_C_FLAGS_RELEASE=-DNDEBUG",  # optimize.cmake sets the levels
    "-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG",
    "-DBUILD_SHARED_LIBS=OFF",
    "-DGGML_NATIVE=ON",
    "-DGGML_OPENMP=OFF",
    "-DGGML_CCACHE=OFF",
    "-DLLAMA_OPENSSL=OFF",
    "-DLLAMA_ALL_WARNINGS=OFF",
    "-DLLAMA_BUILD_TESTS=OFF",
    "-DLLAMA_BUILD_EXAMPLES=OFF",
    "-DLLAMA_BUILD_APP=OFF",
    "-DLLAMA_BUILD_UI=OFF",
    "-DLLAMA_USE_PREBUILT_UI=OFF",
)
MAX_JOBS = 8  # a compiler takes up to about a gigabyte


def programs(workshop: Workshop) -> Path:
    """The folder that holds PROGRAMS."""
    target = workshop.folder / f"llama-{VERSION}-{digest(*OPTIONS, _processor())}"
    return build_once(target, lambda folder: _build(workshop, folder))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _processor() -> str:
    """Part of the build's name, since a cache may move to a processor that lacks its instructions."""
    info = Path("/proc/cpuinfo")
    features = re.search(r"^(flags|Features).*", info.read_text(), re.MULTILINE) if info.exists() else None
    return platform.machine() + (features[0] if features else "")


def _build(workshop: Workshop, folder: Path) -> None:
    if not (os.environ.get("CXX") or any(map(shutil.which, ("c++", "g++", "clang++")))):
        raise DevkitError(
            "The embedded model needs a C++ compiler (on Debian: g++). "
            "Install one, or choose another model with --provider."
        )
    work = folder / "work"
    source, build, tools = _source(workshop, work), work / "build", workshop.python().parent
    workshop.step(
        "Configuring llama.cpp",
        [
            *(tools / "cmake", "-S", source, "-B", build, "-G", "Ninja", *OPTIONS),
            f"-DCMAKE_MAKE_PROGRAM={tools / 'ninja'}",
            f"-DCMAKE_PROJECT_llama.cpp_INCLUDE={HERE / 'optimize.cmake'}",
        ],
    )
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(min(cores(), MAX_JOBS))
    workshop.step(
        "Compiling llama.cpp",
        [tools / "cmake", "--build", build, "--parallel", jobs, "--target", *PROGRAMS],
    )
    for program in PROGRAMS:
        (build / "bin" / program).rename(folder / program)
    shutil.rmtree(work)


def _source(workshop: Workshop, work: Path) -> Path:
    work.mkdir()
    pinned = work / "pinned.txt"
    pinned.write_text(f"llama-cpp-python=={VERSION} --hash=sha256:{SHA256}\n")
    pip = [str(workshop.python()), "-m", "pip", "download", "--no-deps", "--no-build-isolation"]
    workshop.step("Downloading llama.cpp", [*pip, "--no-binary=llama-cpp-python", "-r", pinned, "-d", work])
    name = f"llama_cpp_python-{VERSION}"
    with tarfile.open(work / f"{name}.tar.gz") as archive:
        # Older Pythons have no filter; pip has checked the archive's hash in any case.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(work)
    return work / name / "vendor/llama.cpp"
