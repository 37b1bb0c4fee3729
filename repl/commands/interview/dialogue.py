"""Putting an interview's questions to someone, who may ask why, pass, or go back."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count

from inference import AnswerValue, BadAnswer, Interview, Question
from kb.errors import HornbookError
from kb.support.english import printable
from kb.terms import Number
from kb.writer import write_term
from repl.commands import interview as interview_command
from repl.commands.interview.piped_input import Replies
from repl.console import Console

WELCOME = "At any question: why, unknown, back or help. Tab completes."
WORDS = {
    "why": "show the rules that need this answer",
    "unknown": "go on without it, which is not the same as no",
    "back": "take the last answer back",
    "help": "show this",
    "quit": "stop, as Ctrl-D does",
}
QUOTED = re.compile(r"""(["'])(.*)\1""")
PIPED_TRIES = 20  # at one question, since a pipe may give the same bad reply for ever
LINE_WIDTH = 78  # of a menu that stands on one line
MOST_NAMED = 20  # questions that may be needed after a missing answer


class Unfinished(HornbookError):
    """The replies ran out, or someone quit, at a question."""


def show_answer(question: Question, value: AnswerValue) -> str:
    return printable(question.with_answer(value))


def open_replies(console: Console, *, is_terminal: bool, is_fresh: bool) -> Replies:
    if is_terminal:
        return interview_command.TerminalReplies(console)
    return Replies(console, is_fresh=is_fresh)


def ask_questions(
    interview: Interview, replies: Replies, keep: Callable[[], None], floor: int = 0
) -> None:
    """Ask until the interview is over. `back` leaves the first `floor` answers alone."""
    for question in interview:
        word, value = reply_to(question, replies)
        if word == "back" and len(interview.answers) <= floor:
            replies.say("There is no answer to take back.")
        elif word == "back":
            take_back(interview, replies)
        elif value is None:
            interview.unknown()
        else:
            interview.answer(value)
        keep()


def take_back(interview: Interview, replies: Replies) -> None:
    replies.say(f"Took back: {show_answer(*interview.answers[-1])}")
    interview.back()


def reply_to(question: Question, replies: Replies) -> tuple[str | None, AnswerValue]:
    """Ask until the reply is an answer, or the word `unknown` or `back`. Raises Unfinished."""
    prompt = _prompt(question, replies.is_terminal)
    for _ in count() if replies.is_terminal else range(PIPED_TRIES):
        typed = replies.read(prompt, partial(_offers, question))
        if typed is None or (word := _word(typed)) == "quit":
            break
        if word in ("unknown", "back"):
            return word, None
        if word:
            replies.say(question.why_text if word == "why" else _help(question))
            continue
        try:
            return None, typed_answer(question, typed)
        except BadAnswer as error:
            complaint = printable(str(error))
            replies.say(
                f"{complaint[0].upper()}{complaint[1:]}. Or type why, unknown, back or help."
            )
            prompt = prompt if len(prompt) == 1 or not replies.is_terminal else []
    raise Unfinished("the interview is not finished")


def typed_answer(question: Question, typed: str) -> AnswerValue:
    """Return the value of a reply. A choice goes by its name, its number or its first letters."""
    quoted = QUOTED.fullmatch(typed)
    text = quoted[2] if quoted else typed
    try:
        return question.read(text)
    except BadAnswer:
        if question.kind != "one_of" or not text:
            raise
        choices, text = question.choices, text.removesuffix(".")
        if _is_numbered(question) and text in map(str, range(1, len(choices) + 1)):
            return choices[int(text) - 1]
        start = _plain(text)
        found = [each for each in choices if _plain(write_term(each)).startswith(start)]
        if not start or not found or isinstance(found[0], Number):
            raise
    if len(found) > 1:
        raise BadAnswer(f"{text!r} could be {' or '.join(map(write_term, found))}")
    return found[0]


def _word(typed: str) -> str | None:
    word = "help" if typed == "?" else typed.lower().rstrip("?. ")
    return word if word in WORDS else None


def _plain(text: str) -> str:
    return text.replace("_", " ").casefold()


def _is_numbered(question: Question) -> bool:
    """Tell whether choices can be picked by position: not if any choice is itself a number."""
    return not any(write_term(each).isdecimal() for each in question.choices) and not any(
        isinstance(each, Number) for each in question.choices
    )


def _prompt(question: Question, is_terminal: bool) -> list[str]:
    text = "\n".join(map(printable, question.text.split("\n")))
    if not is_terminal or question.kind == "text":
        return [text]
    if question.kind == "yes_no":
        return [f"{text} [yes/no]"]
    if question.kind == "number":
        return [f"{text} [{question.wanted.removeprefix('a number from ')}]"]
    names = [printable(write_term(each)) for each in question.choices]
    if _is_numbered(question):
        names = [f"{number}. {name}" for number, name in enumerate(names, 1)]
    menu = "   ".join(names)
    return [text, *(f"  {each}" for each in ([menu] if len(menu) <= LINE_WIDTH else names))]


def answers_for(question: Question) -> list[str]:
    """Return what can be typed at a question whose answers can be listed."""
    if question.kind == "yes_no":
        return ["yes", "no"]
    names = map(write_term, question.choices)
    return [f'"{name}"' if _word(name) else name for name in names]


def _offers(question: Question, typed: str) -> list[str]:
    return [*answers_for(question), *WORDS]


def _help(question: Question) -> str:
    wanted = printable(question.wanted)
    if question.kind == "one_of":
        wanted += f" (the first letters{' or the number' * _is_numbered(question)} will do)"
    lines = [f"Answer with {wanted}. Or type:"]
    lines += [f"  {word:9}{meaning}" for word, meaning in WORDS.items()]
    if question.kind in ("text", "one_of"):
        lines.append('To answer with one of these words, put it in quotes: "back".')
    return "\n".join(lines)


def missing_answers(interview: Interview, file: str | None) -> HornbookError:
    """Return the error that names the missing answer, and those that may be needed after it."""
    first, *later = interview.upcoming_questions(MOST_NAMED + 2)
    lines = [
        f"an answer is missing: {printable(first.text)}",
        f"Add a line to {file or 'a file, and give that with --answers'}:",
        f"  {_example_entries(first)}",
        f"  or {first.entry(None)}",
    ]
    if later:
        lines.append("Depending on that, these may be needed too:")
        lines += [f"  {printable(x.text)}  {_example_entries(x)}" for x in later[:MOST_NAMED]]
    if len(later) > MOST_NAMED:
        lines.append("  and more")
    return HornbookError("\n".join(lines))


def _example_entries(question: Question) -> str:
    if question.kind == "yes_no":
        return " or ".join(map(question.entry, question.examples))
    return f"{question.entry(question.examples[0])}  % {printable(question.wanted)}"
