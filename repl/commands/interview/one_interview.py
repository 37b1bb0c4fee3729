"""`hornbook interview` without --input: one interview, with its answer files and its report."""

import os
import shlex
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from inference import AnswerFile, Engine, Interview, answers_source
from kb.errors import HornbookError
from kb.json_text import json_line
from kb.sources import Source
from kb.support.atomic_files import is_same_file
from kb.support.decoding import decode
from repl.commands import Status
from repl.commands.interview.dialogue import (
    WELCOME,
    Unfinished,
    ask_questions,
    missing_answers,
    open_replies,
)
from repl.commands.interview.follow_up import FollowUp
from repl.commands.interview.piped_input import Replies
from repl.console import Console
from repl.destination import Destination, refuse_overlap
from repl.options import Setup
from repl.signals import unwinding


@dataclass(frozen=True)
class InterviewOptions:
    """The goal of an interview, and which explanations to give without being asked."""

    goal: str | None = None
    how: bool = False
    why_not: tuple[str, ...] = ()


def run_interview(
    setup: Setup,
    options: InterviewOptions,
    answers: str | None,
    save: str | None,
    destination: Destination,
    console: Console,
) -> Status:
    engine = setup.engine(console, data=destination.form != "text")
    engine.load(*setup.sources)
    destination.spare_sources(engine)
    refuse_overlap([*filter(None, (answers, save))], filter(None, [destination.path]))
    is_first = (
        answers
        and save
        and is_same_file(*map(os.path.expanduser, (answers, save)))
        and not os.path.exists(save)
    )
    given = None if answers is None or is_first else open_answers(answers)
    interview = engine.interview(options.goal, answers=given or ())
    for text in options.why_not:
        interview.goal_named(text)  # a slip in one should not wait for the last answer
    resumed = Source(answers, "", Path(answers)) if answers and is_first else given
    file = None if save is None else AnswerFile(interview, save, resumed)

    def keep(latest: Interview) -> None:
        nonlocal interview
        interview = latest
        if file:
            file.save(latest)

    is_terminal = sys.stdin.isatty() and (sys.stdout.isatty() or sys.stderr.isatty())
    replies = open_replies(console, is_terminal=is_terminal, is_fresh=True)
    try:
        with unwinding():
            keep(interview)
            if replies.is_terminal and interview.question:
                replies.say(WELCOME)
            ask_questions(interview, replies, lambda: keep(interview))
            _report(engine, interview, options, destination, console)
            is_shown = destination == Destination("text", None)
            if is_shown and _has_listener(replies, options):
                follow_up = FollowUp(interview, replies, console, keep)
                follow_up.resumed, follow_up.files = given, [file] if file else []
                rest = follow_up.run()
                if rest is not None:
                    console.note(f"note: no question was left for {rest!r:.60}, or what follows it")
    except BaseException as stop:
        error = stop
        if isinstance(stop, Unfinished) and not replies.is_terminal and interview.question:
            error = missing_answers(interview, None if answers == "-" else answers)
        if file:
            with suppress(OSError, HornbookError):  # which is then what stopped it
                file.save(interview, is_last=True)
                if file.is_saved:
                    again = shlex.join(["--answers", file.path, "--save", file.path])
                    error.add_note(f"The answers so far are saved. To go on from them: {again}")
        if error is stop:
            raise
        raise error from None
    if file:
        file.save(interview, is_last=True)
    return Status.SUCCESS if interview.conclusions else Status.NO


def _has_listener(replies: Replies, options: InterviewOptions) -> bool:
    """Tell whether to wait for follow-up requests after the conclusions.

    Someone who gave every answer and request on the command line is not kept waiting.
    """
    if replies.is_terminal:
        return sys.stdout.isatty() and (replies.has_replied or not (options.how or options.why_not))
    return replies.has_replied


def _report(
    engine: Engine,
    interview: Interview,
    options: InterviewOptions,
    destination: Destination,
    console: Console,
) -> None:
    why_nots = [interview.why_not(interview.goal_named(text)) for text in options.why_not]
    if destination.form == "text":
        lines = [*interview.summary(how=options.how), *(each.to_text() for each in why_nots)]
    else:
        found = [each.to_json(how=options.how) for each in interview.conclusions]
        lines = [*map(json_line, [*found, *({"why_not": each.to_json()} for each in why_nots)])]
        for note in interview.summary()[len(found) :]:  # what is undecided, or that nothing follows
            console.note(note)
    if lines or destination.path:
        destination.write("".join(f"{line}\n" for line in lines), engine, console)


def open_answers(name: str) -> Source:
    """Return an answers file, which for `-` is standard input."""
    if name == "-":
        stream = getattr(sys.stdin, "buffer", None)
        return Source("standard input", decode(stream.read()) if stream else sys.stdin.read())
    return answers_source(Path(name))
