"""Explanations at the prompt, whose folded parts can be opened."""

from inference import SHOWN_LEVELS, Explanation, refusing_halt
from kb.errors import HornbookError
from kb.support.english import counted
from repl.options import goal_text
from repl.prompt.interviewing import explain_by_answers
from repl.prompt.session import Session, page


def explain(session: Session, argument: str, *, every: bool) -> Explanation:
    """Explain a goal, or the answer to the last question that has this number, or its first."""
    number = argument.removesuffix(".") or "1"
    with refusing_halt():
        if session.interview and (
            session.last_question is None
            if number.isdecimal()
            else session.may_ask(session.engine.read(goal_text(argument)).term)
        ):
            return explain_by_answers(session, goal_text(argument))
        if not number.isdecimal():
            return session.engine.explain(goal_text(argument), every=every)
        return _replay(session, int(number), every)


def show(session: Session, explanation: Explanation, *, steps: bool = False) -> None:
    session.folded.clear()
    session.shows_steps = steps
    if session.chessboard:
        explanation = session.chessboard.retell(explanation)
    _show(session, explanation, SHOWN_LEVELS)
    if session.folded:
        session.confirm(":open N shows the part that is folded as …N.")


def unfold(session: Session, argument: str, *, whole: bool) -> None:
    """Show the folded parts that have these numbers, or the first."""
    if not session.folded:
        raise HornbookError("nothing is folded; :open follows a :why that shows …1")
    for mark in argument.removesuffix(".").replace(",", " ").split() or ["1"]:
        number = mark.lstrip("….")
        if not number.isdecimal() or not 1 <= int(number) <= len(session.folded):
            raise HornbookError(f"there is no part {mark}; the last is {len(session.folded)}")
        _show(session, session.folded[int(number) - 1], None if whole else SHOWN_LEVELS)


def _show(session: Session, explanation: Explanation, depth: int | None) -> None:
    drawn = explanation.outline(depth, len(session.folded) + 1, steps=session.shows_steps)
    session.folded += drawn.folded
    page(session, drawn.text)


def _replay(session: Session, number: int, every: bool) -> Explanation:
    asked = session.last_question
    if asked is None:
        raise HornbookError("nothing has been asked yet; name a goal, as in :why member(a, [a, b])")
    if not asked.answers and not asked.finished:
        raise HornbookError("the last question was stopped before it had an answer")
    if asked.answers and not 1 <= number <= len(asked.answers):
        known = counted(len(asked.answers), "answer")
        raise HornbookError(f"there is no answer {number}; the last question left {known}")
    try:
        if not asked.answers:
            return asked.query.why_not(every=every)
        proof = asked.query.why(asked.answers[number - 1])
    except HornbookError as error:
        error.add_note(f"To run it afresh, type :why {' '.join(asked.text.splitlines())}")
        raise
    if number == 1 and len(asked.answers) > 1:
        session.confirm(f"This is answer 1 of {len(asked.answers):,}; :why 2 explains the next.")
    return proof
