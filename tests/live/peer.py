"""Running a script of `peers/` in the environment that has its SDK."""

import json
import subprocess
from pathlib import Path

from devkit import process, venvs

PEERS = Path(__file__).parent / "peers"


def ask_peer(venv, script, job):
    command = [venvs.for_peers(venv), PEERS / script]
    done = subprocess.run(
        command,
        input=json.dumps(job),
        env=process.clean_environment(),
        capture_output=True,
        text=True,
        check=False,
        timeout=300,
    )
    if done.returncode:
        raise AssertionError(done.stderr)
    return json.loads(done.stdout)
