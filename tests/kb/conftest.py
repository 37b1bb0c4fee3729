"""SWI-Prolog as the oracle for reading and writing."""

import json
import subprocess

import pytest

DRIVER = """
main(Goal) :-
    set_stream(user_input, encoding(utf8)),
    set_stream(user_output, encoding(utf8)),
    repeat,
    read_line_to_string(user_input, Line),
    (   Line == end_of_file
    ->  !
    ;   term_string(Codes, Line),
        string_codes(Text, Codes),
        (   catch(term_string(Term, Text, [variable_names(Names)]), error(_, _), fail)
        ->  with_output_to(codes(Written), call(Goal, Term, Names))
        ;   Written = null
        ),
        write(Written), nl,
        fail
    ).
"""


@pytest.fixture
def oracle(swipl, tmp_path):
    """Return what SWI-Prolog's `goal` writes for each text read as `Term`, or else None."""

    def ask(goal, texts, operators=()):
        declared = "".join(f":- op({p}, {kind}, '{name}').\n" for p, kind, name in operators)
        program = tmp_path / "oracle.pl"
        program.write_text(f"{DRIVER}\nanswer(Term, _Names) :- {goal}.\n{declared}")
        done = subprocess.run(
            [swipl, "-q", "-g", "main(answer)", "-t", "halt", program],
            input="".join(f"{[*map(ord, text)]}\n" for text in texts),
            capture_output=True,
            text=True,
            timeout=30,
            check=True,
        )
        rows = [json.loads(line) for line in done.stdout.splitlines()]
        assert len(rows) == len(texts)
        return [None if codes is None else "".join(map(chr, codes)) for codes in rows]

    return ask
