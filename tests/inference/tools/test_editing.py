"""A saved file, loaded alone, means what the program meant when it was saved."""

import pytest

from inference import Engine
from inference.tools.editing.saved_text_edits import HEADER
from inference.tools.editing.saving import Saver
from inference.tools.editing.workspace import Workspace
from kb.errors import HornbookError
from kb.sources import Source

CERTAINTY = ":- use_module(library(certainty))."
FORWARD = ":- use_module(library(forward))."


def opened(source):
    engine = Engine(notify=len)
    workspace = Workspace(engine.runtime)
    with workspace.loading():
        engine.load(source)
    return engine, workspace


def saved(path, loaded, told):
    engine, workspace = opened(Source("rules.pl", loaded))
    for clause in told:
        workspace.tell(engine.read(clause))
    Saver(workspace).save(str(path))
    return path.read_text()


@pytest.mark.parametrize(
    ("loaded", "told", "goal"),
    [
        (CERTAINTY, ["rain cf 0.5", "wet cf 0.8 :- rain"], "wet, certainty(wet, 0.4)"),
        (CERTAINTY, ["note(a cf 1)", "rain cf 0.5"], "rain, note(cf(a, 1))"),
        (FORWARD, ["note(a ==> b)"], "note('==>'(a, b))"),
    ],
)
def test_a_saved_file_brings_the_libraries_and_operators_that_it_needs(
    tmp_path, loaded, told, goal
):
    saved(tmp_path / "saved.pl", loaded, told)
    notes = []
    assert list(Engine(tmp_path / "saved.pl", notify=notes.append).ask(goal)) == [{}]
    assert notes == []


@pytest.mark.parametrize("loaded", [':- askable(has(_), "Has it ~w?").', f"{CERTAINTY} a cf 0.5."])
def test_what_another_file_declares_is_not_saved(tmp_path, loaded):
    assert saved(tmp_path / "saved.pl", loaded, ["p(1)"]) == f"{HEADER}\np(1).\n"


@pytest.mark.parametrize(
    ("clause", "words"), [("wet cf 80", "write 0.8"), ("(a, b) cf 0.5", "cannot have a factor")]
)
def test_a_factor_that_no_file_could_hold_is_not_told(clause, words):
    engine, workspace = opened(Source("rules.pl", CERTAINTY))
    with pytest.raises(HornbookError, match=words):
        workspace.tell(engine.read(clause))
    assert workspace.unsaved() == []


@pytest.mark.parametrize(
    ("line", "forgotten", "left"),
    [
        ("q(X) :- a(X). q(X) :- b(X).", "q(X) :- a(X)", "q(X) :- b(X)."),
        ("q(X) :- a(X). q(X) :- b(X).", "q(X) :- b(X)", "q(X) :- a(X)."),
        ("q(1). q(1) :- a(1). q(2).", "q(1)", "q(1) :- a(1). q(2)."),
        ("q(G) :- G. q(X) :- a(X). q(2).", "q(2)", "q(G) :- G. q(X) :- a(X)."),
        ("m:q(1). n:q(1). m:q(2).", "m:q(1)", "n:q(1). m:q(2)."),
    ],
)
def test_a_forgotten_clause_leaves_the_line_that_it_shares(tmp_path, line, forgotten, left):
    path = tmp_path / "saved.pl"
    path.write_text(f"{HEADER}a(1). b(2).\n{line}\n")
    engine, workspace = opened(path)
    workspace.forget(engine.read(forgotten).term)
    Saver(workspace).save(str(path))
    assert path.read_text().rstrip() == f"{HEADER}a(1). b(2).\n{left}"
