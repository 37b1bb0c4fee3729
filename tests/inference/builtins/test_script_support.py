"""What scripts rely on, where the result cannot be compared with SWI-Prolog's."""

import pytest

from kb.diagnostics import SourceError


def test_main_calls_the_programs_own_main_with_arguments(program):
    assert program("main(Arguments) :- print(Arguments).\n:- main.").output.getvalue() == "[]"


def test_a_missing_main_is_named_as_it_was_called(program):
    with pytest.raises(SourceError, match="unknown predicate main/0"):
        program(":- main.")


def test_asking_for_the_tracer_warns_and_goes_on(program):
    text = ":- set_stream(user_output, alias(user_error)), trace, spy(p), nospy(p), write(on)."
    written = program(text).output.getvalue()
    assert written.count("no tracer") == 2
    assert written.endswith("on")


def test_the_terminal_is_cleared(program):
    assert program(":- tty_clear.").output.getvalue() == "\x1b[H\x1b[2J"


def test_subseq_shares_out_a_list(program):
    text = ":- forall(subseq([a], Chosen, Rest), print(Chosen-Rest))."
    assert program(text).output.getvalue() == "[]-[a][a]-[]"


def test_abort_gives_up_the_query(program):
    with pytest.raises(SourceError, match="the program called abort"):
        program(":- abort.")


def test_a_short_row_is_put_in_words(program):
    with pytest.raises(SourceError, match="should have 2 fields, but one has 1"):
        program(":- phrase(csv(_), `a,b\\nc`).")
