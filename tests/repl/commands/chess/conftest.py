"""What every test of a chess command starts with."""

import pytest


@pytest.fixture(autouse=True)
def rules_read_once(warm_folder):
    """Share one cache, since reading the chess rules afresh takes longer than most tests."""
