"""Programs of several files print the same in Hornbook and in SWI-Prolog."""

import io
import subprocess

import pytest

from inference import Engine
from inference.program import library
from inference.program.builtin_registry import all_builtins
from inference.program.swi_libraries import homes
from kb.writer import write_canonical

LOOK = """
look(Place, Read) :-
    findall(Value, (member(Flag, [double_quotes, back_quotes, unknown]),
                    current_prolog_flag(Flag, Value)), Flags),
    findall(Name, (member(Name, [one, two]), current_op(_, _, Name)), Operators),
    term_to_atom(Parsed, '"p"'),
    open_string('"r". ', Stream), read(Stream, Streamed),
    forall(member(Text, [Parsed, Streamed|Read]), (string(Text) -> write(string) ; writeq(Text))),
    writeq([Place, Flags, Operators]), nl.
calls(Goal) :- catch((Goal -> write(yes) ; write(no)), error(Error, _), write(Error)), nl.
"""
CHANGE = """:- set_prolog_flag(double_quotes, chars). :- set_prolog_flag(back_quotes, string).
:- op(700, xfx, one).
"""
OTHER_CHANGE = ":- set_prolog_flag(double_quotes, codes). :- op(200, xfx, two).\n"


def look(place):
    return f':- look({place}, ["a", `b`]).\n'


INNER = look("inner") + OTHER_CHANGE + look("changed")
PROGRAMS = {
    "a module has its own quotes": {
        "main": CHANGE + ":- use_module(m).\n" + look("after"),
        "m": ":- module(m, []).\n" + INNER,
    },
    "a plain file shares them": {"main": CHANGE + ":- consult(p).\n" + look("after"), "p": INNER},
    "so does an included one": {"main": CHANGE + ":- include(p).\n" + look("after"), "p": INNER},
    "a test unit has its own": {
        "main": f"{CHANGE}:- begin_tests(u).\n{INNER}:- end_tests(u).\n{look('after')}"
    },
    "a running goal has those of the file that is being loaded": {
        "main": CHANGE + ":- use_module(m). :- show. :- change.\n" + look("after"),
        "m": f""":- module(m, [show/0, change/0]). {OTHER_CHANGE}
            show :- look(show, ["a"]), term_to_atom(a two b, Text), writeq(Text), nl.
            change :- set_prolog_flag(double_quotes, atom), op(300, xfx, two).""",
    },
    "unknown holds for its module": {
        "main": ":- use_module(m). :- calls(m:missing). :- calls(missing).\n" + look("after"),
        "m": ":- module(m, []). :- set_prolog_flag(unknown, fail).\n" + look("inner"),
    },
    "an import list chooses operators": {
        "main": ":- use_module(m, [p/0]).\n"
        + look("none")
        + ":- use_module(m, except([op(_, _, two)])).\n"
        + look("one")
        + ":- use_module(m, [op(_, _, two)]).\n"
        + look("both"),
        "m": ":- module(m, [p/0, op(700, xfx, one), op(700, xfx, two)]). p.",
    },
    "a module passes on a part of another": {
        "main": ":- use_module(m). :- calls(r), calls(current_predicate(q/0)).",
        "m": ":- module(m, []). :- reexport(n, [p/0 as r]).",
        "n": ":- module(n, [p/0, q/0]). p. q.",
    },
    "load_files imports what it is told to": {
        "main": ":- load_files(n, [imports([p/0])]). :- calls(p), calls(current_predicate(q/0)).",
        "n": ":- module(n, [p/0, q/0]). p. q.",
    },
    "goals are expanded": {
        "main": r"""old(0). old(_, 0).
            goal_expansion(old(X), member(X, [1, 2])).
            goal_expansion(old(X, Y), Y is X * 2).
            p(L) :- findall(X, (old(X), \+ old(3)), L).
            q(L) :- setof(X, Y^(old(X), old(Y)), M), G = old(M), call(old, 4, Z), L = G-Z.
            g(X) --> {old(X)}.
            :- p(A), q(B), phrase(g(C), []), old(D), G = old(E), G, writeq([A, B, C, D, E]).""",
    },
    "a module expands its own terms first": {
        "main": "term_expansion(b, c). :- use_module(m). a. :- calls(m:c), calls(a), calls(m:d).",
        "m": """:- module(m, []). term_expansion(a, b). goal_expansion(fails, true).
            fails :- fail. a. d :- fails.""",
    },
    "the ends of a file are expanded": {
        "main": """term_expansion(end_of_file, [last, end_of_file]) :-
                \\+ current_predicate(last/0).
            term_expansion(begin_of_file, first). :- consult(p). :- calls((first, last)).""",
        "p": "a.",
    },
    "a file names its encoding": {
        "main": ":- consult(p). :- word(Word), atom_codes(Word, Codes), writeq(Codes).",
        "p": ":- encoding(iso_latin_1).\nword('é').",
    },
    "a module inherits unknown": {
        "main": ":- set_prolog_flag(unknown, warning). :- use_module(m). :- calls(m:missing).",
        "m": ":- module(m, []).\n" + look("inner"),
    },
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_what_it_does_in_swi_prolog(name, swipl, tmp_path):
    for file, text in PROGRAMS[name].items():
        (tmp_path / f"{file}.pl").write_text(LOOK * (file == "main") + text + "\n", "utf-8")
    main, output = tmp_path / "main.pl", io.StringIO()
    oracle = subprocess.run(
        [swipl, "-q", "-g", "halt", main],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=60,
    )
    Engine(stdout=output, notify=lambda _: None).load(main)
    assert output.getvalue() == oracle.stdout != ""


@pytest.mark.parametrize("header", ["", ":- module(first, [word/1])."])
def test_a_file_is_read_again_with_the_quotes_that_it_first_had(header, tmp_path):
    first, second = tmp_path / "first.pl", tmp_path / "second.pl"
    first.write_text(f'{header} word("a"). :- set_prolog_flag(double_quotes, codes).')
    second.write_text(":- set_prolog_flag(double_quotes, atom).")
    engine = Engine(first, second)
    engine.load(first)
    assert list(engine.ask('word(_Word), string(_Word), atom("b")')) == [{}]


def test_a_file_with_an_error_leaves_the_quotes_alone(program, tmp_path):
    (tmp_path / "bad.pl").write_text(":- set_prolog_flag(double_quotes, codes). oops(.")
    system = program()
    assert system.holds(f"catch((consult('{tmp_path}/bad.pl'), fail), _, true)")
    assert system.holds('string("a")')


def test_each_predicate_has_the_home_that_it_has_in_swi_prolog(swipl, tmp_path):
    keys = [key for key in (*all_builtins(), *library.exports()) if not key[0].startswith("$")]
    (tmp_path / "homes.pl").write_text(
        "".join(f"key({write_canonical(name)}, {arity}).\n" for name, arity in keys)
        + """home(Name, Arity, system) :- current_predicate(system:Name/Arity), !.
        home(Name, Arity, Home) :- functor(Head, Name, Arity),
            predicate_property(Head, autoload(File)), !, file_base_name(File, Home).
        home(_, _, none).
        :- forall(key(Name, Arity), (home(Name, Arity, Home), writeln(Home)))."""
    )
    command = [swipl, "-q", "-g", "halt", tmp_path / "homes.pl"]
    theirs = subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.split()
    known = {key: home for key, home in zip(keys, theirs, strict=True) if home != "none"}
    assert {key: homes().get(key) for key in known} == known
    assert {key for key, home in homes().items() if home == "system"} <= known.keys()
