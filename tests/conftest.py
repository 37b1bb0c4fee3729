"""What every test relies on: fresh kernels, seeded property tests and the outside oracles."""

import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from repl.cli import COLLECT_EVERY

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Refuse a compiled kernel that is older than its source, since it would shadow the edit."""
    for package in ("inference", "chess_expert", "kb"):
        for library in (ROOT / package).rglob("[!_]*.so"):
            source = library.with_name(library.name.split(".")[0] + ".py")
            for path in (source, source.with_suffix(".pxd")):
                if not path.exists() or path.stat().st_mtime > library.stat().st_mtime + 1:
                    pytest.exit(f"{library.relative_to(ROOT)} is stale: run `make build`", 2)


def pytest_collection_finish(session):
    """Collect garbage as the command does, and never look for it among the thousands of tests."""
    gc.set_threshold(COLLECT_EVERY)
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keep the tests out of the user's cache folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def no_hypothesis_callback():
    """Hypothesis leaves one with the collector, and Python drops a Ctrl-C that lands in it."""
    gc.callbacks[:] = [each for each in gc.callbacks if "hypothesis" not in each.__module__]


def find_oracle(name):
    """Return the path of a program. Without it a test skips, except in CI, where it fails."""
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


@pytest.fixture(scope="session")
def swipl():
    return find_oracle("swipl")


@pytest.fixture(scope="session")
def stockfish():
    return find_oracle("stockfish")


@pytest.fixture(scope="session")
def dot():
    return find_oracle("dot")


@pytest.fixture(scope="session")
def chromium():
    return find_oracle("chromium")
