"""The installation under test: this one, or the environment that HORNBOOK_INSTALLED names."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

INSTALLED = os.environ.get("HORNBOOK_INSTALLED")
PROGRAMS = Path(INSTALLED, "bin") if INSTALLED else Path(sys.executable).parent


@pytest.fixture
def shell(tmp_path):
    """Run a command line outside the checkout. Returns its status and both its streams as one."""
    environment = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("PYTHONPATH", None)

    def run(line):
        done = subprocess.run(
            line,
            shell=True,
            cwd=tmp_path,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        return done.returncode, done.stdout

    return run
