"""How time and memory grow with ten times the data, beside how the work grows."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks import datalog, processes, prolog
from benchmarks.comparing import Run
from benchmarks.processes import PAUSE, footprint

# The size to start from. It is large enough to measure, and ten times it fits the memory limit.
SIZES = {
    "naive_reverse": 1500,
    "quicksort": 100_000,
    "sieve": 100_000,
    "findall_sort": 100_000,
    "parser": 5000,
    "meta_interpreter": 200,
    "text": 20_000,
}
DATALOG_SIZES = {
    "chain": 400,
    "random_graph": 300,
    "same_generation": 400,
    "points_to": 6000,
    "brackets": 4000,
    "aliases": 12_000,
}
RUN = [sys.executable, "-m", "hornbook", "run", "--memory", "8G", "-g"]
TIMED = (
    "statistics(inferences, I0), statistics(process_cputime, T0), once({goal}), "
    "statistics(process_cputime, T1), statistics(inferences, I1), T is T1 - T0, "
    "Work is {work}, format('~w ~w', [Work, T]), "
) + PAUSE
HEADING = f"\n{'ten times the data':<26}{'work':>10}{'time':>11}{'memory':>9}   time for the work"


def row(name: str, small: Run, large: Run, idle: Run) -> str:
    """Memory is what a process holds beyond an idle one, and at least a megabyte."""
    (less, sooner), (more, later) = (map(float, each.answer.split()) for each in (small, large))
    held = [max(each.megabytes - idle.megabytes, 1) for each in (small, large)]
    work, time = more / less, later / sooner
    return f"{name:<26}{work:>9.1f}×{time:>10.1f}×{held[1] / held[0]:>8.1f}×   {time / work:.2f}×"


def run(goal: str, work: object, *files: Path) -> Run:
    return footprint([*RUN, TIMED.format(goal=goal, work=work), *files])


def rows(folder: Path) -> Iterator[str]:
    """The work is counted in inferences, or in rules loaded."""
    idle = run("true", 0)
    for name, size in SIZES.items():
        sized = (run(f"work({n}, _)", "I1 - I0", prolog.PROGRAMS[name]) for n in (size, 10 * size))
        yield row(name, *sized, idle)
    loads = []
    for count in (processes.RULES, 10 * processes.RULES):
        processes.write_rules(folder / "rules.pl", count)
        loads.append(run(f"consult('{folder / 'rules.pl'}')", count))
    yield row("loading rules", *loads, idle)


def datalog_rows(folder: Path, repeats: int) -> Iterator[str]:
    """The work is counted in answers. Each size is given its run of the median time."""
    idle = run("true", 0)

    def counted(job: datalog.Job) -> Run:
        files = job.write_rules(folder / "rules.pl"), *job.write_tables(folder)
        goal = f"aggregate_all(count, {job.goal}(_, _), Count)"
        runs = [run(goal, "Count", *files) for _ in range(repeats)]
        return sorted(runs, key=lambda each: float(each.answer.split()[1]))[repeats // 2]

    for name, size in DATALOG_SIZES.items():
        sized = (counted(replace(datalog.JOBS[name], size=n)) for n in (size, 10 * size))
        yield row(name, *sized, idle)
