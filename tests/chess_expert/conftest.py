"""Experts to ask."""

import pytest

from chess_expert import Expert


@pytest.fixture(scope="session")
def expert():
    return Expert()


@pytest.fixture
def taught(tmp_path):
    """Make an expert that has read some rules, in a file called mine.pl."""

    def teach(text):
        (tmp_path / "mine.pl").write_text(text)
        return Expert(tmp_path / "mine.pl")

    return teach
