"""Programs of several files print the same in Hornbook and in SWI-Prolog."""

import io
import subprocess

import pytest

from inference import Engine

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
    "a module inherits unknown": {
        "main": ":- set_prolog_flag(unknown, warning). :- use_module(m). :- calls(m:missing).",
        "m": ":- module(m, []).\n" + look("inner"),
    },
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_what_it_does_in_swi_prolog(name, swipl, tmp_path):
    for file, text in PROGRAMS[name].items():
        (tmp_path / f"{file}.pl").write_text(LOOK * (file == "main") + text + "\n")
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
