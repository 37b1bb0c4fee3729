"""Files that load other files, modules, and what a program may redefine."""

import io
from contextlib import suppress

import pytest

import hornbook
from inference import Engine, Halt, PrologError
from kb.diagnostics import SourceError

STACK = """
:- module(stack, [push/3, each/2, op(700, xfx, onto)]).
:- meta_predicate each(1, +).
push(X, S, T) :- cell(X, S, T).
cell(X, S, [X|S]).
each(G, L) :- maplist(G, L).
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Write files, and return an engine with the first, its output and its notes."""
    monkeypatch.chdir(tmp_path)

    def run(*, script=False, safe=False, **files):
        paths = [tmp_path / f"{name.replace('__', '/')}.pl" for name in files]
        for path, text in zip(paths, files.values(), strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        output, notes = io.StringIO(), []
        engine = Engine(stdout=output, notify=notes.append, safe=safe)
        engine.load(str(paths[0].relative_to(tmp_path)), script=script)
        return engine, output.getvalue(), notes

    return run


def values(engine, goal):
    return [row["X"] for row in engine.ask(goal)]


def test_a_module_keeps_what_it_does_not_export(load):
    main = ":- use_module(stack). cell(mine, _, _). small(X) :- X < 3. a onto b."
    engine, _, _ = load(main=main, stack=STACK)
    assert values(engine, "push(1, [], X)") == [[1]]
    assert values(engine, "cell(X, _, _)") == ["mine"]
    assert values(engine, "stack:cell(1, [], X)") == [[1]]
    assert values(engine, "each(small, [1, 2]), X onto _") == ["a"]


def test_a_private_predicate_is_named_as_such(load):
    engine, _, _ = load(stack=STACK)
    with pytest.raises(PrologError, match="the module stack has one, but does not export it"):
        values(engine, "cell(X, _, _)")


@pytest.mark.parametrize(
    ("imports", "present", "absent"),
    [
        ("[push/3]", "push", "each"),
        ("except([each/2])", "push", "each"),
        ("[push/3 as add]", "add", "push"),
    ],
)
def test_an_import_list_is_obeyed(load, imports, present, absent):
    engine, _, _ = load(main=f":- use_module(stack, {imports}).", stack=STACK)
    assert {present, absent} & {each.name for each in engine.predicates()} == {present}


def test_files_are_found_beside_the_file_that_names_them(load):
    engine, output, _ = load(
        app__main=":- include(part). :- ensure_loaded([lib/more, 'lib/more.pl']). n(3).",
        app__part="n(1).",
        app__lib__more=":- write(once). n(2).",
    )
    assert (values(engine, "n(X)"), output) == ([1, 2, 3], "once")


def test_files_may_load_each_other(load):
    engine, _, _ = load(one=":- [two]. n(1).", two=":- consult(one). n(2).")
    assert values(engine, "n(X)") == [2, 1]


def test_a_users_definition_wins_without_changing_the_library(load):
    engine, _, _ = load(main="append(_, _, mine). member(mine, _). length(_, mine). not(_).")
    assert values(engine, "append([], [], X) ; member(X, [a]) ; length([], X)") == ["mine"] * 3
    assert values(engine, "bagof(Y, (Y-K = 1-k ; Y-K = 2-k), X)") == [[1, 2]]
    assert values(engine, "lists:append([a], [], X)") == [["a"]]


def test_a_later_definition_takes_over_from_the_library(load):
    engine, _, _ = load(main="final(X) :- last([a, b], X).")
    assert values(engine, "final(X)") == ["b"]
    engine.tell("last", ["a", "b"], "mine")
    assert values(engine, "final(X)") == ["mine"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (":- use_module(library(clpfd)).", r"main.pl:1:\d+: .*Hornbook has no library\(clpfd\)"),
        (
            "n(1).\natom_length(a, 1).",
            "main.pl:2:1: cannot modify the built-in predicate atom_length/2",
        ),
        ("n(1).\nn(2) :- 3.", "main.pl:2:.*expected a goal"),
        (":- include(main).", "file within itself"),
        (":- include('rows.csv').", "expected a rule file, found 'rows.csv'"),
        (":- consult(absent).", "cannot find the file absent"),
        (":- if(true).", "endif is missing"),
        (":- initialization(oops).", "unknown predicate oops/0"),
    ],
)
def test_a_load_error_names_its_place_and_cause(load, tmp_path, text, words):
    (tmp_path / "rows.csv").write_text("a,b\n1,2\n")
    with pytest.raises(SourceError, match=words):
        load(main=text)


def test_conditional_compilation_takes_one_branch(load):
    text = """:- if(fail). n(1). :- if(true). n(2). :- endif. not Prolog.
        :- elif(true). n(3). :- elif(true). n(4). :- else. n(5). :- endif."""
    assert values(load(main=text)[0], "n(X)") == [3]


def test_initialization_waits_for_the_end_of_the_file(load):
    _, output, notes = load(main=":- initialization(go). :- write(a). go :- write(b). :- fail.")
    assert output == "ab"
    assert "warning: this goal failed" in notes[0]


def test_only_a_script_halts(load):
    text = ":- initialization(main, main). main :- halt(4)."
    assert load(main=text)[2] == []
    with pytest.raises(Halt, match="4"):
        load(main=text, script=True)
    assert "halt is obeyed only" in load(main=":- halt. n(1).")[2][0]


@pytest.mark.parametrize("verb", ["consult", "ensure_loaded", "use_module", "include"])
def test_a_safe_engine_loads_only_what_it_was_given(load, verb):
    with pytest.raises(SourceError, match="no permission to open"):
        load(main=f":- {verb}(secret).", secret="n(1).", safe=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "latin-1"])
def test_a_file_loads_the_same_however_it_was_saved(load, encoding):
    engine, _, _ = load(main="café(crème).\r\nn(X) :-\r\n  café(X).".encode(encoding))
    assert values(engine, "n(X)") == ["crème"]


def test_names_may_be_in_any_script(load):
    engine, _, _ = load(main="отец(иван, 太郎). дитя(Дитя) :- отец(_, Дитя).")
    assert values(engine, "дитя(X)") == ["太郎"]


def test_make_loads_what_has_changed(load, tmp_path):
    engine, _, _ = load(main=":- include(part). :- [more]. n(1).", part="n(2).", more="m(1).")
    assert engine.reload() == []
    (tmp_path / "part.pl").write_text("n(3).")
    assert values(engine, "make, n(X)") == [3, 1]
    (tmp_path / "more.pl").write_text("m(2).")
    assert (engine.reload(), values(engine, "m(X)")) == (["more.pl"], [2])


def test_a_module_passes_on_what_it_reexports(load):
    engine, _, _ = load(
        main=":- load_files(outer, [if(not_loaded)]). :- thread_local seen/1.",
        outer=":- module(outer, []). :- reexport(stack).",
        stack=STACK,
    )
    assert values(engine, "push(1, [], X), \\+ seen(_)") == [[1]]
    assert values(engine, "current_op(X, xfx, onto)") == [700]


@pytest.mark.parametrize("edited", ["n(22).", "other(22)."])
@pytest.mark.parametrize("goal", ["make", "consult(main)", "abolish(n/1)"])
@pytest.mark.parametrize("in_a_file", [False, True])
def test_an_undone_load_or_abolition_leaves_all_as_it_was(load, tmp_path, edited, goal, in_a_file):
    engine, _, _ = load(main=":- table n/1. n(1). n(Same) :- Same = 1.")
    (tmp_path / "main.pl").write_text(edited)
    (tmp_path / "faulty.pl").write_text(f":- {goal}. oops(.")
    if in_a_file:
        with pytest.raises(SourceError):
            engine.load("faulty.pl")
    else:
        with suppress(KeyError), engine.transaction():
            list(engine.ask(goal))
            raise KeyError
    assert values(engine, "n(X)") == [1]
    assert engine.show(engine.clauses("n", 1)[1].term.args[0]) == "n(Same)"
    assert not values(engine, "current_predicate(other/X)")
    assert engine.reload() == ["main.pl"]
    assert values(engine, "member(_P, [n, other]), current_predicate(_P/1), call(_P, X)") == [22]


def test_a_predicate_goes_when_the_included_file_no_longer_has_it(load, tmp_path):
    engine, _, _ = load(main=":- include(part).", part="n(1).")
    (tmp_path / "part.pl").write_text("other(1).")
    with pytest.raises(PrologError, match="unknown predicate n/1"):
        values(engine, "make, n(X)")


@pytest.mark.parametrize("others", [1, 40], ids=["scanned", "indexed"])
@pytest.mark.parametrize("again", ["load", "consult", "reload"])
def test_a_source_that_is_loaded_again_keeps_its_place(load, tmp_path, again, others):
    rates = "".join(f"rate(k{n}, 1).\n" for n in range(others))
    engine, _, _ = load(a=f"rate(student, 0) :- !.\n{rates}", b="rate(_, 20).\nlate(b).")
    engine.load("b.pl")
    if again == "reload":
        (tmp_path / "a.pl").write_text(
            f"late(a).\nrate(old, 5) :- !.\nrate(student, 0) :- !.\n{rates}"
        )
        assert engine.reload() == ["a.pl"]
        assert values(engine, "late(X)") == ["a", "b"]
    else:
        engine.load("a.pl") if again == "load" else engine.holds("consult(a)")
    assert values(engine, "rate(student, X)") == [0]
    assert values(engine, "rate(k0, X)") == [1, 20]


def test_places_are_kept_around_what_a_source_loads_and_asserts(load, tmp_path):
    (tmp_path / "t.csv").write_text("n\n4\n")
    engine, _, _ = load(
        a="n(1). :- ensure_loaded(b). n(3). :- load_facts('t.csv', n). :- assertz(n(5)).\n"
        ":- asserta(n(0)). :- initialization(assertz(n(7))). :- include(c).",
        b=":- assertz(n(2)).",
        c="n(6).",
    )
    engine.tell("n", 8)
    for source in ("a.pl", "b.pl", "a.pl"):
        engine.load(source)
        assert values(engine, "n(X)") == [*range(9)]


def test_a_directive_sees_its_sources_clauses_in_place(load):
    engine, _, _ = load(a="n(1). :- once(n(X)), assertz(first(X)).")
    engine.tell("n", 2)
    engine.load("a.pl")
    assert values(engine, "first(X)") == [1]


def test_a_reload_that_is_undone_leaves_the_order_as_it_was(load, tmp_path):
    engine, _, _ = load(a="n(2).")
    engine.holds("asserta(n(1)), assertz(n(3))")
    (tmp_path / "a.pl").write_text("n(a). n(b).")
    with suppress(KeyError), engine.transaction():
        engine.reload()
        assert values(engine, "n(X)") == [1, "a", "b", 3]
        raise KeyError
    assert values(engine, "n(X)") == [1, 2, 3]


@pytest.mark.parametrize(
    "goal",
    [
        *("consult(bad)", "[throws]", "ensure_loaded(outer)", "use_module(bad)"),
        *("load_facts('bad.csv', n)", "consult('bad.csv')", "load_facts('bad.db', n)"),
    ],
)
def test_a_bad_file_can_be_caught(load, tmp_path, goal):
    (tmp_path / "bad.csv").write_text("a,b\n1,2\n3\n")
    (tmp_path / "bad.db").write_text("no database")
    engine, _, _ = load(
        main="n(1).", bad="n(2). a b.", throws="n(2). :- throw(x).", outer=":- [bad]."
    )
    (said,) = values(engine, f"catch({goal}, error(source_error(X), _), true)")
    assert values(engine, "n(X)") == [1]
    with pytest.raises(hornbook.HornbookError) as uncaught:
        engine.holds(goal)
    assert str(uncaught.value) == said
    assert said.startswith(("bad.", "throws.pl:1"))
    assert not isinstance(uncaught.value, PrologError)
