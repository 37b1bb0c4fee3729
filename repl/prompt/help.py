"""`:help` and `:list`: describe commands and predicates, and show the program's clauses."""

import re

from inference.builtins.listing import source_of
from inference.program.catalogue import PredicateInfo, concluded_by
from kb.english import counted
from kb.errors import HornbookError
from kb.suggestions import did_you_mean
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
        width = max(len(known.usage) for known in REGISTRY.values())
        lines = (f"{known.usage:{width}}  {known.summary}" for known in REGISTRY.values())
        page(session, "\n".join([GUIDE, *lines]))
        return
    name = topic.removeprefix(":") if re.fullmatch(r":\w+", topic) else topic
    commands = [find_command(name)] if name != topic or name in REGISTRY else []
    parts = [f"{each.usage}\n{_indented(each.description)}" for each in commands]
    if name == topic:
        parts += dict.fromkeys(_describe(session, each) for each in find_predicates(session, topic))
    page(session, "\n\n".join(parts) or _search(session, topic))


def _search(session: Session, word: str) -> str:
    """Return a line for each predicate that has a word in its name or its description."""
    found = [
        each
        for each in session.engine.predicates()
        if word.lower() in f"{each.name} {each.doc.text if each.doc else ''}".lower()
    ]
    if not found:
        raise HornbookError(f"nothing is known of {word}{_suggestion(session, word)}")
    found.sort(key=lambda each: word not in each.name)
    rows = [(_indicator(session, each), doc_line(each)) for each in found[:MAX_SEARCH_RESULTS]]
    rest = f"\nand {len(found) - len(rows)} more" if len(found) > len(rows) else ""
    return f"These mention {word}:\n{_columns(rows)}{rest}"


def find_predicates(session: Session, spec: str) -> list[PredicateInfo]:
    """Return the predicates that `name`, `name/2` or `name//0` means."""
    parts = re.fullmatch(r"(?s)(.*?)(?:(//?)(\d{1,9}))?", spec)
    assert parts is not None
    name = parts[1][1:-1] if re.fullmatch(r"'.+'|\(.+\)", parts[1]) else parts[1]
    arity = int(parts[3]) + 2 * (parts[2] == "//") if parts[3] else None
    everything = session.engine.predicates()
    return [each for each in everything if each.name == name and arity in (None, each.arity)]


def list_predicates(session: Session) -> None:
    own = [each for each in session.engine.predicates() if not each.builtin]
    rows = [
        (
            _indicator(session, each),
            counted(each.clauses, "clause"),
            _location(session, each),
            doc_line(each),
        )
        for each in own
    ]
    page(session, _columns(rows) or "There are no predicates yet. :tell or :load adds some.")


def list_clauses(session: Session, spec: str) -> None:
    found = find_predicates(session, spec)
    if not found:
        raise HornbookError(f"there is no predicate {spec}{_suggestion(session, spec)}")
    if all(each.builtin for each in found):
        raise HornbookError(f"{spec} is built in; :help {spec} describes it")
    runtime = session.workspace.runtime
    keys = [(each.name, each.arity) for each in found if not each.builtin]
    preds = (runtime.linker.own(runtime.store.record("user", *key)) for key in keys)
    page(session, "\n".join("".join(source_of(runtime, pred)) for pred in preds).rstrip())


def doc_line(predicate: PredicateInfo) -> str:
    return f"{predicate.doc.sentence}." if predicate.doc and predicate.doc.sentence else ""


def _describe(session: Session, predicate: PredicateInfo) -> str:
    doc = predicate.doc
    lines = [doc.text] if doc and doc.text else []
    if not predicate.builtin:
        home = _location(session, predicate)
        lines.append(counted(predicate.clauses, "clause") + (f", {home}" if home else ""))
    heading = doc.mode_line if doc else _indicator(session, predicate)
    return "\n".join([heading, *map(_indented, lines)])


def _location(session: Session, predicate: PredicateInfo) -> str:
    runtime = session.workspace.runtime
    pred = runtime.linker.own(runtime.store.record("user", predicate.name, predicate.arity))
    if places := concluded_by(runtime, pred):
        return places[0]
    first = session.workspace.first_clause((predicate.name, predicate.arity))
    if first is None:
        return ""
    return f"{first.source.label}:{first.line}" if first.source else "told"


def _suggestion(session: Session, spec: str) -> str:
    names = {each.name for each in session.engine.predicates()}
    return did_you_mean(spec.partition("/")[0], sorted(names), prefix="; ")


def _indicator(session: Session, predicate: PredicateInfo) -> str:
    return session.engine.show(compound("/", predicate.name, predicate.arity))


def _indented(text: str) -> str:
    return "\n".join(f"  {line}".rstrip() for line in text.split("\n"))


def _columns(rows: "list[tuple[str, str]] | list[tuple[str, str, str, str]]") -> str:
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
