"""Interviews at the prompt."""

from contextlib import suppress

from inference import BadAnswer, Explanation, Interview, refusing_halt
from kb.errors import HornbookError
from repl.commands.interview.dialogue import WELCOME, Unfinished, ask_questions, open_replies
from repl.commands.interview.follow_up import FollowUp
from repl.commands.interview.piped_input import Replies
from repl.prompt.session import Session


def run_interview(session: Session, goal: str | None, *, resume: bool) -> None:
    """Hold an interview, and stay for questions about it."""
    with refusing_halt():
        if resume and goal is None and session.interview:
            goal = session.interview_goal
        interview = _begin(session, goal, resume)
        session.interview_goal = goal
        replies = _ask(session, interview)
        assert session.interview is not None

        def keep(latest: Interview) -> None:
            session.interview = latest

        follow_up = FollowUp(session.interview, replies, session.console, keep)
        session.unread_line = follow_up.run()


def answer_by_asking(session: Session, text: str) -> bool:
    """Answer a plain question by an interview, if it gets as far as something to ask."""
    if session.engine.interview(text).silenced().question is None:
        return False
    interview = _begin(session, text, True)
    if not session.screen.is_terminal and (question := interview.question):
        raise HornbookError(f"this needs an answer to: {question} Ask it with :interview --resume")
    session.interview_goal = text
    _ask(session, interview)
    session.confirm(":why explains. Your answers are remembered until the next :interview.")
    return True


def explain_by_answers(session: Session, goal: str) -> Explanation:
    """Explain a goal by the answers so far, or else the conclusion with this number."""
    interview = session.interview
    assert interview is not None
    number = (goal or "1").removesuffix(".")
    if not number.isdecimal():
        return _begin(session, goal, True).why_not(goal)
    conclusions = interview.conclusions
    if not conclusions:
        return interview.why_not(interview.goals[0])
    if not 1 <= int(number) <= len(conclusions):
        raise HornbookError(f"there is no conclusion {number}; the last is {len(conclusions)}")
    return conclusions[int(number) - 1].proof


def _begin(session: Session, goal: str | None, resume: bool) -> Interview:
    """Start an interview, with the earlier answers if it is to `resume`.

    The rules may have changed, so an answer that no longer fits is dropped.
    """
    fresh, kept = session.engine.interview(goal), []
    if not (resume and session.interview):
        return fresh
    for old, value in session.interview.answers:
        with suppress(BadAnswer):
            question = fresh.question_about(old)
            kept.append((question, None if value is None else question.read(value)))
    return session.engine.interview(goal, answers=kept)


def _ask(session: Session, interview: Interview) -> Replies:
    console = session.console
    replies = open_replies(console, is_terminal=session.screen.is_terminal, is_fresh=False)
    if replies.is_terminal and session.interview is None and interview.question:
        replies.say(WELCOME)
    session.interview, session.last_question = interview, None
    try:
        ask_questions(interview, replies, lambda: None)
    except (Unfinished, KeyboardInterrupt) as stop:
        if not replies.is_terminal and isinstance(stop, Unfinished):
            raise HornbookError(f"the input has no answer to: {interview.question}") from None
        stop.add_note("The answers so far are remembered: :interview --resume goes on.")
        raise
    console.result("\n".join(interview.summary()))
    return replies
