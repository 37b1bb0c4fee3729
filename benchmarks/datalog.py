"""Recursive Datalog jobs: their rules, their tables, and the files that each engine reads.

The answers of a job are those of the two-place predicate that its first rule defines.
"""

import csv
import random
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from pathlib import Path

Value = int | str
Row = tuple[Value, Value]
Tables = dict[str, list[Row]]
LITERAL = re.compile(r"\w+\([^)]*\)")
VARIABLE = re.compile(r"\b[A-Z]\w*")

CLOSURE = """\
reaches(X, Y) :- link(X, Y).
reaches(X, Z) :- reaches(X, Y), link(Y, Z).
"""
CLOSURE_SQL = """\
SELECT a, b FROM link
UNION SELECT answer.a, link.b FROM answer JOIN link ON answer.b = link.a
"""
SAME_GENERATION = """\
level(X, Y) :- link(P, X), link(P, Y).
level(X, Y) :- link(P, X), level(P, Q), link(Q, Y).
"""
SAME_GENERATION_SQL = """\
SELECT x.b, y.b FROM link x JOIN link y ON x.a = y.a
UNION SELECT x.b, y.b FROM answer JOIN link x ON x.a = answer.a JOIN link y ON y.a = answer.b
"""
POINTS_TO = """\
points(Y, X) :- address(Y, X).
points(Y, X) :- assign(Y, Z), points(Z, X).
points(Y, W) :- load(Y, X), points(X, Z), points(Z, W).
points(Z, W) :- store(Y, X), points(Y, Z), points(X, W).
"""
BRACKETS = """\
matched(X, Y) :- plain(X, Y).
matched(X, Y) :- open_round(X, A), matched(A, B), close_round(B, Y).
matched(X, Y) :- open_square(X, A), matched(A, B), close_square(B, Y).
matched(X, Z) :- matched(X, Y), matched(Y, Z).
"""
ALIASES = """\
value_alias(X, Y) :- flows(Z, X), flows(Z, Y).
value_alias(X, Y) :- flows(Z, X), memory_alias(Z, W), flows(W, Y).
memory_alias(X, W) :- dereference(Y, X), value_alias(Y, Z), dereference(Z, W).
flows(X, X) :- assign(X, _).
flows(X, X) :- assign(_, X).
flows(X, Y) :- assign(X, Y).
flows(X, Y) :- assign(X, Z), memory_alias(Z, Y).
flows(X, Y) :- flows(X, Z), flows(Z, Y).
"""
NEAR = 60  # how far apart the two numbers of a points-to fact may be
BLOCK = 100  # nodes in each procedure of the other program analyses


def chain(size: int) -> Tables:
    return {"link": [(node, node + 1) for node in range(size)]}


def random_graph(size: int) -> Tables:
    dice = random.Random(1)
    return {"link": [(dice.randrange(size), dice.randrange(size)) for _ in range(3 * size)]}


def tree(size: int) -> Tables:
    return {"link": [((node - 1) // 3, node) for node in range(1, size)]}


@cache
def debian_packages() -> list[str]:
    """Return the record of each package that apt knows, or none where there is no apt."""
    if not shutil.which("apt-cache"):
        return []
    listing = subprocess.check_output(["apt-cache", "dumpavail"], text=True, errors="replace")
    return [record for record in listing.split("\n\n") if record.strip()]


def debian(size: int) -> Tables:
    """Link the first `size` packages to what they depend on, by the first of any alternatives."""
    links: list[Row] = []
    for record in debian_packages()[:size]:
        fields = dict(re.findall(r"(?m)^(Package|Depends|Pre-Depends): (.*)", record))
        package = fields.pop("Package")
        needs = re.findall(r"(?:^|, )([\w.+-]+)", ", ".join(fields.values()))
        links += [(package, need) for need in needs]
    return {"link": links}


def pointer_statements(size: int) -> Tables:
    dice = random.Random(1)

    def pairs(count: int) -> list[Row]:
        firsts = [dice.randrange(size) for _ in range(count)]
        return [(first, (first + dice.randint(-NEAR, NEAR)) % size) for first in firsts]

    shares = {"address": 4, "assign": 8, "load": 1, "store": 1}
    return {name: pairs(size * twelfths // 12) for name, twelfths in shares.items()}


def in_blocks(size: int, each: dict[str, int]) -> Tables:
    """Give each table so many random pairs within each block of nodes."""
    dice = random.Random(1)
    return {
        name: [
            (start + dice.randrange(BLOCK), start + dice.randrange(BLOCK))
            for start in range(0, size, BLOCK)
            for _ in range(count)
        ]
        for name, count in each.items()
    }


def labelled_graph(size: int) -> Tables:
    brackets = ("open_round", "close_round", "open_square", "close_square")
    return in_blocks(size, {"plain": 55} | dict.fromkeys(brackets, 40))


def assignments(size: int) -> Tables:
    return in_blocks(size, {"assign": 60, "dereference": 30})


def name_of(literal: str) -> str:
    return literal.partition("(")[0]


@dataclass(frozen=True)
class Job:
    """DuckDB is the peer of a job with `sql`, the body of a recursive query; Nemo of the rest."""

    rules: str
    tables: Callable[[int], Tables]
    size: int
    sql: str | None = None
    is_tabled: bool = True

    @property
    def goal(self) -> str:
        return name_of(self.rules)

    @property
    def derived(self) -> list[str]:
        return sorted({name_of(rule) for rule in self.rules.splitlines()})

    def in_worst_order(self) -> "Job":
        """Order each rule's conditions for the most cross products, then derived ones first."""

        def badness(body: Sequence[str]) -> tuple[int, list[bool]]:
            variables = [set(VARIABLE.findall(literal)) for literal in body]
            products = sum(
                own.isdisjoint(set().union(*variables[:n])) for n, own in enumerate(variables)
            )
            return products, [name_of(literal) in self.derived for literal in body]

        rules = ""
        for head, *body in map(LITERAL.findall, self.rules.splitlines()):
            rules += f"{head} :- {', '.join(max(permutations(body[::-1]), key=badness))}.\n"
        return replace(self, rules=rules)

    def write_tables(self, folder: Path) -> list[Path]:
        """Write each table as a CSV file, without repeated rows."""
        folder.mkdir(exist_ok=True)
        return [
            write_csv(folder / f"{name}.csv", rows) for name, rows in self.tables(self.size).items()
        ]

    def write_rules(self, path: Path) -> Path:
        declaration = f":- table {', '.join(f'{name}/2' for name in self.derived)}.\n"
        path.write_text(declaration * self.is_tabled + self.rules)
        return path

    def for_duckdb(self, tables: Sequence[Path]) -> str:
        """Return SQL that loads the tables and defines `answer`, for a SELECT to follow."""
        loads = "".join(f"CREATE TABLE {path.stem} AS FROM '{path}';\n" for path in tables)
        settings = "SET threads = 1; SET enable_progress_bar = false;\n"
        return f"{settings}{loads}WITH RECURSIVE answer(a, b) AS (\n{self.sql})\n"

    def for_nemo(self, tables: Sequence[Path]) -> str:
        options = "format=(int, int), ignore_headers=true"
        imports = "".join(
            f'@import {path.stem} :- csv{{resource="{path}", {options}}}.\n' for path in tables
        )
        return imports + VARIABLE.sub(r"?\g<0>", self.rules)


def write_csv(path: Path, rows: Sequence[Row]) -> Path:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("a", "b"), *dict.fromkeys(rows)])
    return path


JOBS = {
    "chain": Job(CLOSURE, chain, 2000, CLOSURE_SQL),
    "random_graph": Job(CLOSURE, random_graph, 2000, CLOSURE_SQL),
    "debian": Job(CLOSURE, debian, 1_000_000, CLOSURE_SQL),
    "same_generation": Job(SAME_GENERATION, tree, 2500, SAME_GENERATION_SQL),
    "points_to": Job(POINTS_TO, pointer_statements, 6000),
    "brackets": Job(BRACKETS, labelled_graph, 4000),
    "aliases": Job(ALIASES, assignments, 12_000),
}
