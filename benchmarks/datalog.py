"""Recursive Datalog jobs, for Hornbook's tables, SWI-Prolog's, clingo and pyDatalog.

Each counts the answers of a two-place predicate. Times leave out the loading of the facts.
"""

import random
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.comparing import Run

Pairs = Iterator[tuple[int, int]]
CLOSURE = "goal(X, Y) :- link(X, Y).\ngoal(X, Z) :- goal(X, Y), link(Y, Z).\n"
SAME_GENERATION = """goal(X, Y) :- link(P, X), link(P, Y).
goal(X, Y) :- link(P, X), goal(P, Q), link(Q, Y).
"""
KINSHIP = """ancestor(X, Y) :- link(X, Y).
ancestor(X, Z) :- link(X, Y), ancestor(Y, Z).
sibling(X, Y) :- link(P, X), link(P, Y), X \\== Y.
goal(X, Y) :- ancestor(X, Y).
goal(X, Y) :- sibling(X, A), ancestor(A, Y).
"""
GENERATIONS = 6


def chain(size: int) -> Pairs:
    return ((node, node + 1) for node in range(size))


def cycle(size: int) -> Pairs:
    return ((node, (node + 1) % size) for node in range(size))


def random_graph(size: int) -> Pairs:
    dice = random.Random(1)
    return iter({(dice.randrange(size), dice.randrange(size)): 0 for _ in range(3 * size)})


def tree(size: int) -> Pairs:
    return (((node - 1) // 3, node) for node in range(1, size))


def family(size: int) -> Pairs:
    """Each child's parents are a couple of the generation before."""
    dice, width = random.Random(1), size // GENERATIONS
    for child in range(width, width * GENERATIONS):
        father = (child // width - 1) * width + 2 * dice.randrange(width // 2)
        yield from ((father, child), (father + 1, child))


@dataclass(frozen=True)
class Job:
    rules: str
    links: Callable[[int], Pairs]
    size: int
    is_acyclic: bool

    def text(self, size: int | None = None) -> str:
        return self.rules + "".join(f"link({a}, {b}).\n" for a, b in self.links(size or self.size))

    def write(self, path: Path, size: int | None = None) -> Path:
        """Write it as a Prolog program for `driver.pl`."""
        tabled = ", ".join(sorted({f"{x}/2" for x in re.findall(r"(?m)^\w+", self.rules)}))
        work = "rounds(1).\nwork(Count) :- aggregate_all(count, goal(_, _), Count).\n"
        path.write_text(f":- table {tabled}.\n{work}{self.text(size)}")
        return path


JOBS = {
    "chain": Job(CLOSURE, chain, 600, True),
    "cycle": Job(CLOSURE, cycle, 500, False),
    "random_graph": Job(CLOSURE, random_graph, 500, False),
    "same_generation": Job(SAME_GENERATION, tree, 600, True),
    "kinship": Job(KINSHIP, family, 3000, True),
}


def in_clingo(job: Job) -> Run:
    import clingo

    control = clingo.Control(["--warn=none"])
    control.add(job.text().replace("\\==", "!="))
    start = time.process_time()
    control.ground([("base", [])])
    seconds = time.process_time() - start
    return Run(sum(1 for _ in control.symbolic_atoms.by_signature("goal", 2)), seconds)


def in_pydatalog(job: Job) -> Run:
    """This is pyDatalog's own evaluation, which may never end on a cycle."""
    from pyDatalog import pyDatalog

    pyDatalog.clear()
    rules = re.sub(r"(\w+) \\== (\w+)", r"(\1 != \2)", job.rules)
    pyDatalog.load(rules.replace(":-", "<=").replace("), ", ") & ").replace(".", ""))
    for pair in job.links(job.size):
        pyDatalog.assert_fact("link", *pair)
    start = time.process_time()
    answers = pyDatalog.ask("goal(X, Y)").answers
    return Run(len(answers), time.process_time() - start)
