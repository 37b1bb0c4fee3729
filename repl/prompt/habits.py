"""What an entry means when it is not a command: a question, a rule, or a habit from Prolog."""

import re

from kb.clauses import key_of
from kb.diagnostics import SourceError
from kb.terms import Compound, Term
from repl.options import goal_text
from repl.prompt import asking, telling
from repl.prompt.registry import REGISTRY
from repl.prompt.session import Session


def take(session: Session, entry: str) -> None:
    if entry.removesuffix(".").strip() == ";":
        session.console.note(_about_more(session))
        return
    text = goal_text(entry)
    try:
        sentence = session.engine.read(text)
    except SourceError as error:
        if (word := re.match(r"(\w+) +[^\s(]", text)) and word[1] in REGISTRY:
            error.add_note(f"Commands start with a colon: {REGISTRY[word[1]].usage}")
        raise
    if session.telling and sentence.term == "end_of_file":
        stop_telling(session)
    elif session.telling and text == entry:
        telling.tell(session, text)
    elif telling.is_rule(sentence.term):
        telling.tell(session, text, unasked=True)
    elif _is_defined(session, sentence.term) or not _indulge(session, sentence.term):
        traced = re.match(r"trace\s*,", text) if not _is_defined(session, "trace") else None
        asking.ask(session, text[traced.end() :].strip() if traced else text, trace=bool(traced))


def stop_telling(session: Session) -> None:
    session.telling = False
    session.confirm("Back to questions.")


def _indulge(session: Session, goal: Term) -> bool:
    """Do what a Prolog prompt does with a goal that only means something there, if it is one."""
    match goal:
        case ["user"] | Compound("consult", ("user",)):
            session.telling = True
            session.confirm("Type clauses, each with its full stop. Ctrl-D or end_of_file. ends.")
        case "trace" | "notrace" | "nodebug":
            asking.set_tracing(session, goal == "trace")
        case "make":
            REGISTRY["reload"].action(session, "")
            session.console.result("true")
        case "help" | "edit":
            REGISTRY[str(goal)].action(session, "")
        case Compound("help" | "apropos", (topic,)):
            REGISTRY["help"].action(session, _word(session, topic))
        case Compound("edit", (topic,)):
            from repl.prompt.editing import edit

            edit(session, _word(session, topic))
        case _:
            return False
    return True


def _word(session: Session, term: Term) -> str:
    return term if isinstance(term, str) else session.engine.show(term)


def _is_defined(session: Session, goal: Term) -> bool:
    """Say whether the program has a predicate of its own for a goal."""
    runtime, key = session.workspace.runtime, key_of(goal)
    return key is not None and runtime.linker.own(runtime.store.record("user", *key)) != 0


def _about_more(session: Session) -> str:
    if session.asked is None:
        return "Ask a question first. Its answers all come without a ;"
    if session.asked.finished:
        return "No more answers: they all come without a ;"
    return "The last question was stopped. Ask it again for its other answers."
