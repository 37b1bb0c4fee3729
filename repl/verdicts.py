"""`hornbook why --each`: verdicts as text, a table, CSV or JSON, written as they are reached."""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import closing

from inference import Engine
from inference.expert.verdicts import Verdict, Verdicts
from inference.explain.serial import serialised
from kb.english import counted, printable
from kb.formats.values import csv_cell, csv_line, escape_formula
from repl.commands import Status
from repl.console import Console
from repl.copies import Row, in_order
from repl.destination import Destination, streamed
from repl.formats import BINDING_PRIORITY, GUTTER, shown
from repl.halting import refusing_halt
from repl.json_text import json_line
from repl.options import Setup
from repl.progress import Ticker
from repl.signals import unwinding

HEADINGS = ("verdict", "reasons")
LEAST_WIDTH = 10  # of a column whose values are not known in advance
MOST_WIDTH = 60  # a longer value pushes the rest of its own row along
Layout = tuple[str, Callable[[Verdict], str]]  # the heading, and what gives a verdict's lines


def report(
    goal: str,
    each: str,
    every: bool,
    jobs: int | None,
    destination: Destination,
    setup: Setup,
    console: Console,
) -> Status:
    engine = setup.engine(console, data=True)
    engine.load(*setup.sources)
    destination.spare_sources(engine, is_streamed=True)
    with refusing_halt():
        verdicts = Verdicts(engine, goal, each, every=every, trees=destination.form == "json")
    heading, lines = LAYOUTS[destination.form](verdicts, engine)
    tally: Counter[str] = Counter()
    first_error = None
    progress = Ticker("verdict", len(verdicts))
    is_on_terminal = destination.path is None and sys.stdout.isatty()

    def judge(place: int) -> Row:
        verdict = verdicts[place]
        return Row(lines(verdict), verdict.verdict, verdict.error)

    rows = in_order(judge, len(verdicts), engine, 1 if console.debug else jobs)
    try:
        with unwinding(), streamed(destination.path) as write, closing(rows):
            write(heading)
            for row in rows:
                if is_on_terminal:
                    progress.clear()
                write(row.text)
                tally[row.verdict] += 1
                first_error = first_error or row.error
                progress.advance()
            destination.spare_sources(engine)  # the goal may have loaded more
    except (Exception, KeyboardInterrupt) as stop:
        done = f"{tally.total():,} of {counted(len(verdicts), 'verdict')}"
        if destination.path is None:
            stop.add_note(f"The output is incomplete: it stops after {done}.")
        else:
            stop.add_note(f"Nothing was written to {destination.path}: it stopped after {done}.")
        raise
    finally:
        progress.clear()
    if first_error:
        console.error(first_error)
    console.note(_summary(tally) if tally else f"No verdicts: {each} has no answer.")
    if tally["error"]:
        return Status.ERROR
    return Status.SUCCESS if set(tally) == {"yes"} else Status.NO


def _summary(tally: Counter[str]) -> str:
    parts = [f"{tally['yes']:,} yes", f"{tally['no']:,} no"]
    if tally["undecided"]:
        parts.append(f"{tally['undecided']:,} undecided")
    if tally["error"]:
        parts.append(counted(tally["error"], "error"))
    which = " The first error is above." if tally["error"] > 1 else ""
    return f"{counted(tally.total(), 'verdict')}: {', '.join(parts)}.{which}"


def _text(verdicts: Verdicts, engine: Engine) -> Layout:
    def lines(verdict: Verdict) -> str:
        values = verdict.bindings.items()
        who = ", ".join(
            f"{n} = {shown(engine, value, None, BINDING_PRIORITY)}" for n, value in values
        )
        reasons = "".join(f"  {printable(reason)}\n" for reason in verdict.reasons)
        return f"{who}{': ' * bool(who)}{verdict.verdict}\n{reasons}"

    return "", lines


def _table(verdicts: Verdicts, engine: Engine) -> Layout:
    from wcwidth import wcswidth

    def width(text: str) -> int:
        return len(text) if text.isascii() else wcswidth(text)

    widths = []
    for name in verdicts.names:
        known = (width(shown(engine, value)) for value in verdicts.values(name))
        widths.append(max(width(name), min(max(known, default=LEAST_WIDTH), MOST_WIDTH)))
    widths.append(len("undecided"))
    indent = " " * sum(each + len(GUTTER) for each in widths)

    def row(cells: list[str], last: list[str]) -> str:
        pairs = zip(cells, widths, strict=True)
        start = "".join(text + " " * (room - width(text)) + GUTTER for text, room in pairs)
        return (start + f"\n{indent}".join(last)).rstrip() + "\n"

    def lines(verdict: Verdict) -> str:
        known = verdict.bindings
        cells = [shown(engine, known[name]) if name in known else "" for name in verdicts.names]
        return row([*cells, verdict.verdict], [*map(printable, verdict.reasons)])

    heading = row([*verdicts.names, HEADINGS[0]], [HEADINGS[1]])
    return heading + row(["─" * each for each in widths], ["─" * len(HEADINGS[1])]), lines


def _csv(verdicts: Verdicts, engine: Engine) -> Layout:
    line = csv_line(",")

    def lines(verdict: Verdict) -> str:
        known = verdict.bindings
        cells = [
            csv_cell(known[name], engine.show) if name in known else "" for name in verdicts.names
        ]
        return line([*cells, verdict.verdict, escape_formula("; ".join(verdict.reasons))])

    return line([*verdicts.names, *HEADINGS]), lines


def _json(verdicts: Verdicts, engine: Engine) -> Layout:
    def lines(verdict: Verdict) -> str:
        why = verdict.why
        tree = "null" if why is None else serialised(why) or json_line(why.to_json())
        return f'{json_line(verdict.summary())[:-1]}, "why": {tree}}}\n'

    return "", lines


LAYOUTS = {"text": _text, "table": _table, "csv": _csv, "json": _json}
