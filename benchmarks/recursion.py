"""The Datalog jobs as whole processes, beside DuckDB, Nemo and another release of Hornbook.

A timed run counts the answers. An untimed one gives their checksum: each value has two random
weights, and each answer adds the first weight of its first value times the second of its second.
"""

import random
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import click

from benchmarks import datalog
from benchmarks.comparing import Run, compare, heading
from benchmarks.datalog import Job, Row, Value
from benchmarks.processes import HORNBOOK, PAUSE, Unfinished, footprint

LIMITS = ("--timeout", "5", "--memory", "2G")  # for a bound question
MOST_WEIGHT = 2**19  # with which the checksum of millions of answers is a small integer
BOUND = {"first": (0,), "second": (1,), "both": (0, 1)}
DUCKDB = """import sys, duckdb
print(duckdb.execute(sys.argv[1] + "SELECT count(*) FROM answer").fetchone()[0], flush=True)
input()
"""
NEMO = """import sys, nmo_python
engine = nmo_python.NemoEngine(nmo_python.load_string(sys.argv[1]))
engine.reason()
print(sum(1 for _ in engine.result(sys.argv[2])), flush=True)
input()
"""


@dataclass(frozen=True)
class Question:
    """A goal whose variables are X and Y, and the count and the checksum of the peer's answers."""

    goal: str
    count: int
    checksum: int


@dataclass(frozen=True)
class Inputs:
    """The files of a job, and its questions: "all", and those of `BOUND`."""

    tables: Sequence[Path]
    weights: Path
    questions: dict[str, Question]


def peer_answers(job: Job, tables: Sequence[Path]) -> list[Row]:
    if job.sql:
        import duckdb

        return duckdb.connect().execute(job.for_duckdb(tables) + "FROM answer").fetchall()
    import nmo_python

    engine = nmo_python.NemoEngine(nmo_python.load_string(job.for_nemo(tables)))
    engine.reason()
    return list(map(tuple, engine.result(job.goal)))


def written(value: Value) -> str:
    return f"'{value}'" if isinstance(value, str) else str(value)


@cache
def prepare(job: Job, folder: Path) -> Inputs:
    """Write the job's files. Its bound questions are about one answer, chosen at random."""
    tables = job.write_tables(folder)
    answers, dice = peer_answers(job, tables), random.Random(1)
    values = sorted(
        {value for rows in job.tables(job.size).values() for row in rows for value in row}
    )
    left, right = ({value: dice.randrange(1, MOST_WEIGHT) for value in values} for _ in range(2))
    weights = folder / "weights.pl"
    weights.write_text("".join(f"weight({written(x)}, {left[x]}, {right[x]}).\n" for x in values))
    chosen = max(
        answers, key=lambda answer: (left[answer[0]] * right[answer[1]] % MOST_WEIGHT, answer)
    )

    def question(bound: Iterable[int]) -> Question:
        found, goals = answers, []
        for place in bound:
            found = [answer for answer in found if answer[place] == chosen[place]]
            goals.append(f"{'XY'[place]} = {written(chosen[place])}")
        goal = ", ".join([*goals, f"{job.goal}(X, Y)"])
        return Question(goal, len(found), sum(left[x] * right[y] for x, y in found))

    return Inputs(tables, weights, {name: question(x) for name, x in {"all": (), **BOUND}.items()})


def counted(command: Sequence[str | Path], question: Question) -> Run:
    """Run a process that prints a count, which must be the right one."""
    run = footprint(command)
    if run.answer != str(question.count):
        raise click.ClickException(f"{command} counts {run.answer}, not {question.count}")
    return run


def in_hornbook(command: Sequence[str | Path], question: Question) -> Run:
    goal = f"aggregate_all(count, ({question.goal}), Count), print(Count), {PAUSE}"
    return counted([*command, "-g", goal], question)


def in_peer(job: Job, inputs: Inputs) -> Run:
    program = (
        [DUCKDB, job.for_duckdb(inputs.tables)]
        if job.sql
        else [NEMO, job.for_nemo(inputs.tables), job.goal]
    )
    return counted([sys.executable, "-c", *program], inputs.questions["all"])


def check(command: Sequence[str | Path], inputs: Inputs, question: Question) -> None:
    weighed = f"{question.goal}, weight(X, Left, _), weight(Y, _, Right), Product is Left * Right"
    goal = f"aggregate_all(sum(Product), ({weighed}), Sum), print(Sum), {PAUSE}"
    if footprint([*command, inputs.weights, "-g", goal]).answer != str(question.checksum):
        raise click.ClickException(f"the answers of {question.goal} are not the peer's")


def available(jobs: dict[str, Job]) -> Iterable[tuple[str, Job]]:
    for name, job in jobs.items():
        if job.tables is datalog.debian and not datalog.debian_packages():
            click.echo(f"{name:<26}skipped: `apt-cache dumpavail` lists no packages here")
        else:
            yield name, job


def variants(name: str, job: Job) -> dict[str, Job]:
    if job.rules == datalog.CLOSURE:
        return {name: job, f"{name}, no table": replace(job, is_tabled=False)}
    return {name: job} if job.sql else {name: job, f"{name}, worst order": job.in_worst_order()}


def beside_peer(peer: str, jobs: dict[str, Job], folder: Path, repeats: int) -> None:
    click.echo(heading("process, CPU seconds", peer, with_memory=True))
    for name, job in available(jobs):
        inputs = prepare(job, folder / name)
        question = inputs.questions["all"]
        for title, variant in variants(name, job).items():
            command = [HORNBOOK, "run", variant.write_rules(folder / "rules.pl"), *inputs.tables]
            check(command, inputs, question)
            compare(
                title,
                partial(in_hornbook, command, question),
                partial(in_peer, job, inputs),
                repeats,
            )


def beside_release(release: Path, jobs: dict[str, Job], folder: Path, repeats: int) -> None:
    """Put each bound question to both. Where the release meets a limit, it is not tried again."""
    command = ["env", "-u", "PYTHONPATH", release]  # or it might run the modules of this checkout
    click.echo(heading("process, CPU seconds", "release", with_memory=True))
    for name, job in available(jobs):
        inputs = prepare(job, folder / name)
        arguments = ["run", *LIMITS, job.write_rules(folder / "rules.pl"), *inputs.tables]
        for bound in BOUND:
            title, question = f"{name}, {bound}", inputs.questions[bound]
            check([HORNBOOK, *arguments], inputs, question)
            ours = partial(in_hornbook, [HORNBOOK, *arguments], question)
            theirs = partial(in_hornbook, [*command, *arguments], question)
            try:
                compare(title, ours, theirs, repeats)
            except Unfinished as stop:  # if it was ours that stopped, it does so again here
                reason = stop.reason.rpartition(": ")[2]
                click.echo(f"{title:<26}{ours().seconds:>10.3f}   the release stops: {reason}")
