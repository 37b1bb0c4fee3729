"""What `import hornbook` offers."""

import pytest

import hornbook


@pytest.mark.parametrize("name", hornbook.__all__)
def test_every_export_exists(name):
    assert getattr(hornbook, name) is not None
    assert name in dir(hornbook)


def test_other_names_do_not():
    with pytest.raises(AttributeError, match="advize"):
        _ = hornbook.advize


def test_chess_is_imported_only_when_it_is_asked_for(shell):
    loaded = 'print("chess" in sys.modules)'
    script = f"import sys, hornbook; {loaded}; from hornbook import advise; {loaded}"
    assert shell(f"python -c '{script}'") == (0, "False\nTrue\n")


def test_the_module_is_the_command(shell):
    status, version = shell("hornbook --version")
    assert (status, version.startswith("hornbook 0.")) == (0, True)
    assert shell("python -m hornbook --version") == (0, version)
    assert shell("python -m hornbook query fail")[0] == shell("hornbook query fail")[0] == 1
