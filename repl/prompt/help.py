"""`:help` and `:list`: describe commands and predicates, and show the program's clauses."""

import re

import inference
from inference import PredicateInfo
from kb.support.english import counted
from kb.terms import compound
from repl.prompt.registry import REGISTRY, find_command
from repl.prompt.session import Session, page

GUIDE = """\
Type a goal to ask it, as in member(X, [a, b]), or a rule to add it.
The final full stop is optional. After a comma or an open bracket, a line goes on.
Tab completes, Ctrl-R searches the history, and Ctrl-C stops a question.
"""
MAX_SEARCH_RESULTS = 30  # of predicates whose description has a word


def help_on(session: Session, topic: str) -> None:
    """Describe a command and the predicates of a name, or else those that mention it."""
    if not topic:
        usages = {known.brief_usage: known.summary for known in REGISTRY.values()}
        width = max(map(len, usages))
        lines = (f"{usage:{width}}  {summary}" for usage, summary in usages.items())
        page(session, "\n".join([GUIDE, *lines]))
        return
    name = topic.removeprefix(":") if re.fullmatch(r":\w+", topic) else topic
    commands = [find_command(name)] if name != topic or name in REGISTRY else []
    parts = [f"{each.usage}\n{_indented(each.description)}" for each in commands]
    if name == topic:
        parts += dict.fromkeys(
            _describe(session, each)
            for each in inference.find_predicates(session.engine.runtime, topic)
        )
    page(session, "\n\n".join(parts) or _search(session, topic))


def _search(session: Session, word: str) -> str:
    """Return a line for each predicate that has a word in its name or its description."""
    found = inference.search_predicates(session.engine.runtime, word)
    rows = [(_indicator(session, each), doc_line(each)) for each in found[:MAX_SEARCH_RESULTS]]
    rest = f"\nand {len(found) - len(rows)} more" if len(found) > len(rows) else ""
    return f"These mention {word}:\n{_columns(rows)}{rest}"


def list_predicates(session: Session) -> None:
    own = [each for each in session.engine.predicates() if not each.builtin]
    rows = [
        (
            _indicator(session, each),
            counted(each.clauses, "clause"),
            inference.defined_at(session.engine.runtime, each),
            doc_line(each),
        )
        for each in own
    ]
    page(session, _columns(rows) or "There are no predicates yet. :tell or :load adds some.")


def list_clauses(session: Session, spec: str) -> None:
    page(session, inference.listing(session.engine.runtime, spec))


def doc_line(predicate: PredicateInfo) -> str:
    return f"{predicate.doc.sentence}." if predicate.doc and predicate.doc.sentence else ""


def _describe(session: Session, predicate: PredicateInfo) -> str:
    doc = predicate.doc
    lines = [doc.text] if doc and doc.text else []
    if not predicate.builtin:
        place = inference.defined_at(session.engine.runtime, predicate)
        lines.append(counted(predicate.clauses, "clause") + (f", {place}" if place else ""))
    heading = doc.mode_line if doc else _indicator(session, predicate)
    return "\n".join([heading, *map(_indented, lines)])


def _indicator(session: Session, predicate: PredicateInfo) -> str:
    return session.engine.show(compound("/", predicate.name, predicate.arity))


def _indented(text: str) -> str:
    return "\n".join(f"  {line}".rstrip() for line in text.split("\n"))


def _columns(rows: "list[tuple[str, str]] | list[tuple[str, str, str, str]]") -> str:
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
