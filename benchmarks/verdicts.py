"""Time `hornbook why --each --all` on a lending policy, and check it against plain Python.

python -m benchmarks.verdicts [FORMAT]... [--rows N] [--jobs N] [--undecided SHARE] [--against DIR]
"""

import csv
import json
import math
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields, replace
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

POLICY = Path(__file__).with_name("loans.pl")
TODAY = date(2026, 6, 15)
AMPLE = 10**9  # an income that meets every condition
FORMATS = ("text", "table", "csv", "json")
# How the reason for each of the policy's conditions is worded.
CONDITIONS = (
    "is of an age to borrow",
    "is settled here",
    "has a steady income",
    "can afford the loan",
    "is creditworthy",
    "is excluded",
)


@dataclass(frozen=True)
class Applicant:
    id: str
    born: date
    residence: str
    work: str
    started: date
    income: Decimal | None
    debts: Decimal
    dependants: int
    amount: Decimal
    rate: Decimal
    term: int
    score: int
    guarantor: str | None
    defaulted: date | None
    flag: str | None


def applicants(count: int, seed: int = 8) -> Iterator[Applicant]:
    random = Random(seed)

    def past(least: int, most: int) -> date:
        return TODAY - timedelta(days=random.randint(least, most))

    def money(least: int, most: int) -> Decimal:
        return Decimal(random.randint(least * 100, most * 100)) / 100

    for number in range(count):
        yield Applicant(
            id=f"a{number}",
            born=past(16 * 365, 74 * 365),
            residence=random.choices(["citizen", "permanent", "visa", "visitor"], [14, 3, 2, 1])[0],
            work=random.choices(["employed", "freelance", "retired", "none"], [13, 3, 3, 1])[0],
            started=past(1, 4000),
            income=money(900, 6000) if number % 100 != 99 else None,
            debts=money(0, 900),
            dependants=random.randint(0, 4),
            amount=money(1000, 30000),
            rate=Decimal(random.randint(30, 150)) / 1000,
            term=random.choice([24, 36, 48, 60]),
            score=random.randint(500, 850),
            guarantor=f"a{random.randrange(count)}" if random.random() < 0.3 else None,
            defaulted=past(1, 4000) if random.random() < 0.1 else None,
            flag=random.choices([None, "fraud", "repaid"], [95, 2, 3])[0],
        )


def years_since(day: date) -> int:
    return TODAY.year - day.year - ((TODAY.month, TODAY.day) < (day.month, day.day))


def judge(person: Applicant, scores: dict[str | None, int]) -> tuple[str, set[str]]:
    """Return the verdict that the policy should give, and the conditions that should fail.

    Without an income, those are the ones that fail however high it is.
    """
    income, debts = Fraction(person.income or AMPLE), Fraction(person.debts)
    age, days = years_since(person.born), (TODAY - person.started).days
    repayment = math.ceil(Fraction(person.amount * (1 + person.rate)) / person.term)
    costs = Fraction("650.50") + Fraction("180.25") * person.dependants
    defaulted = person.defaulted is not None and years_since(person.defaulted) < 6
    pardoned = person.flag == "repaid" or person.score >= 800
    steady = {"employed": days >= 180, "freelance": days >= 730, "retired": income >= 1200}
    met = (
        age >= 18 and age * 12 + person.term <= 75 * 12,
        person.residence in ("citizen", "permanent")
        or (person.residence == "visa" and days >= 1095),
        steady.get(person.work, False),
        repayment <= income * Fraction("0.35") and income - debts >= costs,
        person.score >= 620 or (person.score >= 540 and scores.get(person.guarantor, 0) >= 700),
        not ((defaulted and not pardoned) or person.flag == "fraud" or debts > income / 2),
    )
    failed = {words for words, holds in zip(CONDITIONS, met, strict=True) if not holds}
    return "no" if failed else "yes" if person.income else "undecided", failed


def prepare(folder: Path, count: int, undecided: float = 0) -> dict[str, tuple[str, set[str]]]:
    """Write the policy and its data, and return what is expected for each applicant.

    One income in a hundred is blank, and more if that leaves less than a share `undecided`.
    """
    people = list(applicants(count))
    scores: dict[str | None, int] = {person.id: person.score for person in people}
    left_open = 0
    for number, person in enumerate(people):
        blank = replace(person, income=None)
        is_wanted = person.income is None or left_open < undecided * number
        if is_wanted and judge(blank, scores)[0] == "undecided":
            people[number], left_open = blank, left_open + 1
    shutil.copy(POLICY, folder)
    with (folder / "applicants.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(field.name for field in fields(Applicant))
        for person in people:
            cells = asdict(person).values()
            writer.writerow(f"{c:%d/%m/%Y}" if isinstance(c, date) else c for c in cells)
    return {person.id: judge(person, scores) for person in people}


def arguments(folder: Path, form: str) -> list[str]:
    return [
        *("why", "eligible(A)", str(folder / POLICY.name), "--each", "applicant(A)", "--all"),
        *("--today", str(TODAY), "--format", form, "-o", str(folder / "verdicts")),
    ]


def rows(path: Path, form: str) -> Iterator[tuple[str, str, str]]:
    """Yield each applicant of some output, with the verdict and the reasons."""
    with path.open(newline="", encoding="utf-8-sig") as file:
        if form == "json":
            for row in map(json.loads, file):
                yield row["bindings"]["A"], row["verdict"], " ".join(row["reasons"])
        elif form == "csv":
            yield from ((row["A"], row["verdict"], row["reasons"]) for row in csv.DictReader(file))
        else:
            yield from re.findall(r"(?m)^(?:A = )?(a\d+):? +(\w+)(.*(?:\n .*)*)", file.read())


def found(path: Path, form: str) -> dict[str, tuple[str, set[str]]]:
    return {
        key: (verdict, {words for words in CONDITIONS if words in reasons and verdict == "no"})
        for key, verdict, reasons in rows(path, form)
    }


def timed(command: list[str], checkout: Path | None = None) -> tuple[float, float, str]:
    """Run Hornbook, or that of another checkout. Return its time, its CPU time and its tally."""
    python, settings = sys.executable, dict(os.environ)
    if checkout:
        python, settings = str(checkout / ".venv/bin/python"), {"PATH": settings["PATH"]}
    before = os.times()
    run = subprocess.run(
        [python, "-m", "hornbook", *command],
        capture_output=True,
        text=True,
        check=False,
        cwd=checkout,
        env=settings,
    )
    after = os.times()
    if run.returncode > 1 or "verdicts:" not in run.stderr:
        raise click.ClickException(run.stderr)
    seconds = after.children_user + after.children_system
    seconds -= before.children_user + before.children_system
    return after.elapsed - before.elapsed, seconds, run.stderr.splitlines()[-1]


@click.command()
@click.argument("formats", nargs=-1, type=click.Choice(FORMATS))
@click.option("--rows", "count", type=click.IntRange(min=1), default=50_000, help="[50,000]")
@click.option("--jobs", type=click.IntRange(min=1), help="Pass this on to the command.")
@click.option(
    "--undecided", type=click.FloatRange(0, 0.4), default=0, help="The share of such rows."
)
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Also time this checkout, with the Python in its .venv.",
)
def main(
    formats: tuple[str, ...], count: int, jobs: int | None, undecided: float, against: Path | None
) -> None:
    """Print the time and the CPU time of the whole command, loading included, in each format."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        expected = prepare(folder, count, undecided)
        for form in formats or FORMATS:
            command = arguments(folder, form) + (["--jobs", str(jobs)] if jobs else [])
            elapsed, seconds, tally = timed(command)
            got = found(folder / "verdicts", form)
            if wrong := [key for key in expected | got if got.get(key) != expected.get(key)]:
                raise click.ClickException(f"{form}: {len(wrong)} differ, such as {wrong[0]}")
            megabytes = (folder / "verdicts").stat().st_size / 1e6
            times = f"{elapsed:6.1f} s {seconds:6.1f} s of CPU"
            click.echo(f"{form:<6}{times} {megabytes:6.0f} MB   all verdicts agree")
            if against:
                theirs = timed(command, against)[1]
                click.echo(f"{'':<15}{theirs:6.1f} s of CPU in {against}: {seconds / theirs:.3f}")
            (folder / "verdicts").unlink()
        click.echo(tally)


if __name__ == "__main__":
    main()
