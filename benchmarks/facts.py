"""Loading many facts beside SWI-Prolog, looking them up, and asking from Python beside SQLite."""

import random
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import click

from benchmarks.peers import find_peer
from benchmarks.processes import PAUSE, footprint
from hornbook import Engine

Row = tuple[str, str, int, str]
FEW = 10_000  # facts, against which a lookup among many is compared
LOOKUPS = 20_000
ROUNDS = 7
COUNT = "aggregate_all(count, sale(_, _, _, _), Count), print(Count), " + PAUSE


def rows(count: int) -> Iterator[Row]:
    """Each has an id of its own, one of a tenth as many customers, a number, and a town."""
    for n in range(count):
        yield f"s{n}", f"c{n * 7919 % (count // 10)}", n * 104_729 % 1_000_003, f"Town {n // 10}"


def write_files(folder: Path, count: int) -> tuple[Path, Path]:
    rules, table = folder / "sale.pl", folder / "sale.csv"
    with rules.open("w") as file:
        file.writelines("sale({}, {}, {}, '{}').\n".format(*row) for row in rows(count))
    with table.open("w") as file:
        file.write("id,customer,amount,town\n")
        file.writelines("{},{},{},{}\n".format(*row) for row in rows(count))
    return rules, table


def loading(count: int, swipl: str | None) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        rules, table = map(str, write_files(Path(folder), count))
        ours = [sys.executable, "-m", "hornbook", "run", "-g", COUNT]
        runs = {"rule file": footprint([*ours, rules]), "CSV": footprint([*ours, table])}
        if swipl:
            runs["swipl -O, rule file"] = footprint([swipl, "-O", "-g", COUNT, "-t", "halt", rules])
    last = [*runs.values()][-1]
    for name, run in runs.items():
        if run.answer != str(count):
            raise click.ClickException(f"{name} gives {run.answer} facts, not {count}")
        line = f"{count:>10,} facts, {name:<20}{run.seconds:>7.2f} s{run.megabytes:>7.0f} MB"
        shares = run.seconds / last.seconds, run.megabytes / last.megabytes
        yield line + (
            "   {:.2f} of the time, {:.2f} of the memory".format(*shares) if swipl else ""
        )


def microseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) / LOOKUPS * 1e6


def lookups(count: int) -> Iterator[str]:
    """Each lookup is an `ask` for the first answer, with a key drawn at random."""
    costs = []
    for size in (FEW, count):
        engine, facts = Engine(), list(rows(size))
        engine.tell_all("sale", facts)
        drawn = random.Random(1).choices(facts, k=LOOKUPS)
        costs.append([lookup_cost(engine, drawn, column) for column in range(4)])
    for column, (few, many) in enumerate(zip(*costs, strict=True), 1):
        figures = f"{few:.2f} µs among {FEW:,}, {many:.2f} µs among {count:,}"
        yield f"lookup on argument {column}: {figures}: {many / few:.2f} times"


def lookup_cost(engine: Engine, drawn: list[Row], column: int) -> float:
    goal, keys = "sale(A, B, C, D)", [{"ABCD"[column]: row[column]} for row in drawn]
    next(engine.ask(goal, **keys[0]))
    return median(
        microseconds(lambda: [next(engine.ask(goal, **key)) for key in keys]) for _ in range(ROUNDS)
    )


def asking() -> str:
    facts = [row[:3:2] for row in rows(10 * FEW)]
    keys = [key for key, _ in random.Random(1).choices(facts, k=LOOKUPS)]
    engine, database = Engine(), sqlite3.connect(":memory:")
    engine.tell_all("amount", facts)
    database.execute("create table amount (id text primary key, value integer)")
    database.executemany("insert into amount values (?, ?)", facts)

    def ours() -> list[int]:
        return [next(engine.ask("amount(Id, Value)", Id=key))["Value"] for key in keys]

    def theirs() -> list[int]:
        select = "select value from amount where id = ?"
        return [database.execute(select, (key,)).fetchone()[0] for key in keys]

    if ours() != theirs():
        raise click.ClickException("the answers differ from SQLite's")
    pairs = [(microseconds(ours), microseconds(theirs)) for _ in range(ROUNDS)]
    ratios = [mine / peer for mine, peer in pairs]
    mine, peer = map(median, zip(*pairs, strict=True))
    spread = f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
    return f"ask: {mine:.2f} µs, SQLite in memory: {peer:.2f} µs: {spread}"


@click.command(help=__doc__)
@click.option("--count", default=1_000_000, show_default=True, help="Facts.")
@click.option("--tenfold", is_flag=True, help="Also load ten times as many.")
def main(count: int, tenfold: bool) -> None:
    for line in (asking(), *lookups(count), *loading(count, find_peer("swipl", "swi-prolog-nox"))):
        click.echo(line)
    for line in loading(10 * count, None) if tenfold else ():
        click.echo(line)


if __name__ == "__main__":
    main()
