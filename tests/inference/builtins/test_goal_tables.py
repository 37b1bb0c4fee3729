"""Each goal in the tables under goals/ does the same in Hornbook and in SWI-Prolog.

A line `t(Goal).` is a case; any other line is program text for the cases below it. What is compared
is the goal's output, then its first answers, or its error without the context.
"""

import re
import subprocess
from pathlib import Path

import pytest

TABLES = sorted((Path(__file__).parent / "goals").glob("*.pl"))
DRIVER = r"""
t_run(Goal) :-
    Count = count(0),
    catch(findall(Goal, ( Goal, ( t_enough(Count) -> ! ; true ) ), Outcome), Ball, true),
    (  var(Ball) -> Shown = Outcome
    ;  Ball = error(Formal, _) -> Shown = error(Formal)
    ;  Shown = Ball
    ),
    copy_term_nat(Shown, Copy),
    term_variables(Copy, Variables),
    t_name(Variables, 0),
    write(' => '), writeq(Copy), nl, write('@@'), nl.
t_enough(Count) :- arg(1, Count, Old), New is Old + 1, nb_setarg(1, Count, New), New >= 12.
t_name([], _).
t_name([v(Number)|Rest], Number) :- Next is Number + 1, t_name(Rest, Next).
"""


@pytest.mark.parametrize("table", TABLES, ids=lambda path: path.stem)
def test_each_goal_does_what_it_does_in_swi_prolog(table, swipl, program, tmp_path, monkeypatch):
    text = table.read_text(encoding="utf-8")
    goals = re.findall(r"(?m)^t\((.*)\)\.$", text)
    script = DRIVER + re.sub(r"(?m)^t\((.*)\)\.$", r":- t_run((\1)).", text)
    for system in ("swi", "ours", "collecting"):
        (tmp_path / system).mkdir()
    (tmp_path / "table.pl").write_text(script, encoding="utf-8")
    oracle = subprocess.run(
        [swipl, "-q", "-g", "halt", str(tmp_path / "table.pl")],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env={"LC_ALL": "C.UTF-8"},
        cwd=tmp_path / "swi",
        timeout=60,
    )
    expected = oracle.stdout.split("@@\n")[:-1]
    assert len(expected) == len(goals), oracle.stderr
    for system, collect_every in (("ours", 0), ("collecting", 1)):
        monkeypatch.chdir(tmp_path / system)
        found = program(script, collect_every).output.getvalue().split("@@\n")[:-1]
        differences = [
            f"{goal}\n    ours: {ours.strip()}\n    swi:  {theirs.strip()}"
            for goal, ours, theirs in zip(goals, found, expected, strict=True)
            if ours != theirs
        ]
        if differences:
            pytest.fail("\n".join(differences), pytrace=False)
