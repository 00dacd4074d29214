"""Fetch files from Hugging Face, or end with one line that says why not.

Runs in the embedded model's venv: ``python download.py REPOSITORY REVISION FOLDER FILE...``.
"""

import sys

from huggingface_hub import hf_hub_download


def download(repository: str, revision: str, folder: str, *files: str) -> None:
    for file in files:
        # The models are public, so a token that the person may have is not sent.
        hf_hub_download(repository, file, revision=revision, local_dir=folder, token=False)


def reason(error: BaseException) -> str:
    """The first cause: the client wraps it in general advice."""
    while error.__cause__:
        error = error.__cause__
    return str(error).strip().partition("\n")[0] or type(error).__name__


if __name__ == "__main__":
    try:
        download(*sys.argv[1:])
    except Exception as error:
        sys.exit(reason(error))
