"""Answers as lines of text, a table, CSV or JSON."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from inference.explain.people import people_of
from kb.operators import ARGUMENT_PRIORITY, MAX_PRIORITY
from kb.terms import Term, Var
from kb.writer import letter_names
from repl.answers import Answer, Answers
from repl.console import Console, wants_colour

if TYPE_CHECKING:
    from inference import Engine

BINDING_PRIORITY = 699  # of the right side of `=`, so that an answer reads back as a goal
GUTTER = "  "


def shown(
    engine: "Engine", value: Term, names: dict[Var, str] | None = None, priority: int = MAX_PRIORITY
) -> str:
    """Return a value for a person to read, with name and years beside each id of a family tree."""
    labelled = people_of(engine.runtime).labelled(value)
    return engine.show(labelled, priority=priority, names=names)


def write_text(answers: Answers, engine: "Engine", console: Console) -> None:
    """Write each answer as `X = a, Y = b`, or as `true` if it binds nothing."""
    bold = wants_colour(sys.stdout)
    labels = {name: click.style(name, bold=True) if bold else name for name in answers.names}
    for answer in answers:
        unbound = {value: name for name, value in answer.items() if isinstance(value, Var)}
        names = _variable_names(answer, answers.conditions) | unbound
        bindings = [
            f"{labels[name]} = {shown(engine, value, names, BINDING_PRIORITY)}"
            for name, value in answer.items()
            if not (isinstance(value, Var) and unbound[value] == name)
        ]
        bindings += [shown(engine, goal, names) for goal in answers.conditions]
        console.result(", ".join(bindings) or "true")


def write_table(answers: Answers, engine: "Engine", console: Console) -> None:
    """Write the answers in columns, once the last has come or the query has been stopped."""
    from wcwidth import wcswidth

    if not answers.names:
        return write_text(answers, engine, console)
    rows = []
    try:
        for answer in answers:
            names = _variable_names(answer)
            rows.append([shown(engine, answer[name], names) for name in answers.names])
    finally:
        if rows:
            widths = [max(map(wcswidth, cells)) for cells in zip(answers.names, *rows, strict=True)]
            for row in (answers.names, ["─" * width for width in widths], *rows):
                cells = zip(row, widths, strict=True)
                padded = (text + " " * (width - wcswidth(text)) for text, width in cells)
                console.result(GUTTER.join(padded).rstrip())
    return None


def write_csv(answers: Answers, engine: "Engine", console: Console) -> None:
    """Write a row of the variables' names, then a row for each answer."""
    from kb.formats.values import csv_cell, csv_line

    if not answers.names:
        return write_text(answers, engine, console)
    line = csv_line(",")
    console.result(line(answers.names)[:-1])
    for answer in answers:
        show = partial(engine.show, priority=ARGUMENT_PRIORITY, names=_variable_names(answer))
        console.result(line([csv_cell(answer[name], show) for name in answers.names])[:-1])
    return None


def write_json(answers: Answers, engine: "Engine", console: Console) -> None:
    """Write each answer as a JSON object on a line."""
    from kb.formats.values import to_json
    from repl.json_text import json_line

    for answer in answers:
        console.result(json_line({name: to_json(value) for name, value in answer.items()}))


FORMATS: dict[str, Callable[[Answers, "Engine", Console], None]] = {
    "text": write_text,
    "table": write_table,
    "csv": write_csv,
    "json": write_json,
}
DATA_FORMATS = ("csv", "json")  # those that a program reads


def _variable_names(answer: Answer, conditions: Sequence[Term] = ()) -> dict[Var, str]:
    """Name the unbound variables of an answer `_A`, `_B` and so on, or `_` if they appear once."""
    names = letter_names([*answer.values(), *conditions])
    return {variable: "_" + name.strip("_") for variable, name in names.items()}
