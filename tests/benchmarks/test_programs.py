"""The benchmark programs, each run once."""

import pytest

from benchmarks import prolog


@pytest.mark.parametrize("name", prolog.PROGRAMS)
def test_a_program_gives_the_answer_of_swi_prolog(swipl, name):
    program, goal = prolog.PROGRAMS[name], "once_through(Answer)"
    assert prolog.in_hornbook(program, goal).answer == prolog.in_swipl(swipl, program, goal).answer
