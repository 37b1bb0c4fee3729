"""The benchmark programs, each run once."""

from dataclasses import replace

import pytest

from benchmarks import datalog, prolog


@pytest.mark.parametrize("name", prolog.PROGRAMS)
def test_a_program_gives_the_answer_of_swi_prolog(swipl, name):
    program, goal = prolog.PROGRAMS[name], "once_through(Answer)"
    assert prolog.in_hornbook(program, goal).answer == prolog.in_swipl(swipl, program, goal).answer


@pytest.mark.parametrize("name", datalog.JOBS)
def test_a_datalog_job_gives_the_answer_of_its_peers(name, tmp_path):
    job = replace(datalog.JOBS[name], size=36)
    ours = prolog.in_hornbook(job.write(tmp_path / "job.pl")).answer
    assert ours == datalog.in_clingo(job).answer > 0
    assert not job.is_acyclic or ours == datalog.in_pydatalog(job).answer
