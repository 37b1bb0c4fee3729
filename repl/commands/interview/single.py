"""One interview from the command line."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from inference import Engine
from inference.expert.interview import Interview
from kb.errors import HornbookError
from kb.sources import Source
from repl.commands import Status
from repl.commands.interview.afterword import Afterword
from repl.commands.interview.dialogue import WELCOME, Unfinished, converse
from repl.commands.interview.findings import (
    NOTHING,
    Wishes,
    as_json,
    goal_meant,
    summary,
    tree,
    undecided,
)
from repl.commands.interview.keeping import Keeper, is_same, open_answers
from repl.commands.interview.lines import Lines, standard_lines
from repl.commands.interview.missing import missing_answers
from repl.console import Console
from repl.destination import Destination, refuse_overlap
from repl.options import Setup
from repl.rows import json_line
from repl.signals import unwinding


def hold(
    setup: Setup,
    wishes: Wishes,
    answers: str | None,
    save: str | None,
    destination: Destination,
    console: Console,
) -> Status:
    engine = setup.engine(console, data=destination.form != "text")
    engine.load(*setup.sources)
    destination.spare_sources(engine)
    refuse_overlap([*filter(None, (answers, save))], filter(None, [destination.path]))
    is_first = answers and save and is_same(answers, save) and not os.path.exists(save)
    given = None if answers is None or is_first else open_answers(answers)
    interview = engine.interview(wishes.goal, answers=given or ())
    for text in wishes.why_not:
        goal_meant(engine, interview, text)  # a slip in one should not wait for the last answer
    resumed = Source(answers, "", Path(answers)) if answers and is_first else given
    keeper = None if save is None else Keeper(engine, save, resumed)
    if keeper:
        keeper.begin(interview)

    def keep(latest: Interview) -> None:
        nonlocal interview
        interview = latest
        if keeper:
            keeper.keep(latest)

    lines = standard_lines(console)
    try:
        with unwinding():
            keep(interview)
            if lines.watched and interview.question:
                lines.say(WELCOME)
            converse(interview, lines, lambda: keep(interview))
            _report(engine, interview, wishes, destination, console)
            is_shown = destination == Destination("text", None)
            if is_shown and _has_listener(lines, wishes):
                afterword = Afterword(engine, interview, lines, console, keep)
                afterword.resumed, afterword.keepers = given, [keeper] if keeper else []
                rest = afterword.hold()
                if rest is not None:
                    console.note(f"note: no question was left for {rest!r:.60}, or what follows it")
    except BaseException as stop:
        error = stop
        if isinstance(stop, Unfinished) and not lines.watched and interview.question:
            error = missing_answers(interview, None if answers == "-" else answers)
        if keeper:
            with suppress(OSError, HornbookError):  # which is then what stopped it
                keeper.keep(interview, is_last=True)
                if keeper.has_kept:
                    again = shlex.join(["--answers", keeper.path, "--save", keeper.path])
                    error.add_note(f"The answers so far are saved. To go on from them: {again}")
        if error is stop:
            raise
        raise error from None
    if keeper:
        keeper.keep(interview, is_last=True)
    return Status.SUCCESS if interview.conclusions else Status.NO


def _has_listener(lines: Lines, wishes: Wishes) -> bool:
    """Someone who has given every answer and wish on the command line is not kept waiting."""
    if lines.watched:
        return sys.stdout.isatty() and (lines.has_spoken or not (wishes.how or wishes.why_not))
    return lines.has_spoken


def _report(
    engine: Engine, interview: Interview, wishes: Wishes, destination: Destination, console: Console
) -> None:
    objections = [interview.why_not(goal_meant(engine, interview, x)) for x in wishes.why_not]
    if destination.form == "text":
        lines = [*summary(interview, how=wishes.how), *map(tree, objections)]
    else:
        found = as_json(interview, how=wishes.how)
        lines = [*map(json_line, [*found, *({"why_not": x.to_json()} for x in objections)])]
        for note in undecided(interview) or [NOTHING] * (not found):
            console.note(note)
    if lines or destination.path:
        destination.write("".join(f"{line}\n" for line in lines), engine, console)
