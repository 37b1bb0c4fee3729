"""`:tell` and `:forget`: add and remove clauses at the prompt."""

import inference
from kb.clauses import head_of, key_of
from kb.errors import HornbookError
from kb.sources import Source
from kb.support.english import counted
from kb.terms import Term, compound
from repl.prompt.session import Session

FORWARD = ("==>", 2)
NECKS = ((":-", 2), ("-->", 2), ("=>", 2), FORWARD)
SHOWN_CLAUSES = 10  # of those that are forgotten at once


def is_rule(term: Term) -> bool:
    return key_of(term) in NECKS


def tell(session: Session, text: str, *, implicit: bool = False) -> None:
    """Add a clause. If it was typed without `:tell` it is `implicit`: say so even on a pipe."""
    sentence = session.engine.read(text)
    term, show = sentence.term, session.engine.show
    if key_of(term) in ((":-", 1), ("?-", 1)):
        raise HornbookError("that is a directive, not a clause; to run it, type it without :tell")
    if key_of(term) == (",", 2):
        raise HornbookError("that is several facts; give each its own :tell")
    if session.chessboard and (key := key_of(head_of(term))):
        session.chessboard.give_way(key)
    preds = session.workspace.tell(sentence)
    keys = map(session.workspace.runtime.store.key, preds)
    names = ", ".join(show(compound("/", *key)) for key in dict.fromkeys(keys))
    said = f"Added a {'rule' if is_rule(term) else 'fact'} to {names}."
    said = "Added a forward rule." if key_of(term) == FORWARD else said
    if not session.reads_clauses:
        (session.console.note if implicit else session.confirm)(said)
    if sentence.variables or is_rule(term):
        # The program is not complete: a rule is often told before those that it calls.
        written = Source("told", text), sentence, "user", preds[0]
        inference.warn_of_bugs(session.workspace.runtime, [written], complete=False)


def forget(session: Session, text: str) -> None:
    """Take out the clauses that a text describes, and say which files would bring them back."""
    engine, note = session.engine, session.console.note
    term = engine.read(text).term
    gone = session.workspace.forget(term)
    if not gone:
        raise HornbookError(f"no clause fits {engine.show(term)}; :list NAME shows those there are")
    for clause in gone[:SHOWN_CLAUSES]:
        session.confirm(f"Forgot {engine.show(clause.term, names=clause.anonymous)}.")
    if len(gone) > SHOWN_CLAUSES:
        session.confirm(f"Forgot {counted(len(gone), 'clause')} in all.")
    if session.workspace.still_follows(
        each.term for each in gone[:SHOWN_CLAUSES] if not is_rule(each.term)
    ):
        note("It still follows from the forward rules; :why shows how.")
    for source, line in {each.source: each.line for each in gone[::-1] if each.source}.items():
        remedy = "" if source.bundled else f" :edit {source.label} takes it out for good."
        if source in session.saver.files():
            remedy = f" :save {source.label} takes it out for good."
        note(f"{source.label}:{line} will bring it back when it is next loaded.{remedy}")
