"""Look predicates up by name or by a word, with their places and clauses: `:help` and `:list`."""

import re

from inference.builtins.listing import source_of
from inference.program.catalogue import PredicateInfo, concluded_by, predicates
from inference.runtime.runtime import Runtime
from inference.tools.editing.workspace import Workspace
from kb.errors import HornbookError
from kb.support.did_you_mean import did_you_mean


def find_predicates(runtime: Runtime, spec: str) -> list[PredicateInfo]:
    """Return the predicates that `name`, `name/2` or `name//0` means."""
    parts = re.fullmatch(r"(?s)(.*?)(?:(//?)(\d{1,9}))?", spec)
    assert parts is not None
    name = parts[1][1:-1] if re.fullmatch(r"'.+'|\(.+\)", parts[1]) else parts[1]
    arity = int(parts[3]) + 2 * (parts[2] == "//") if parts[3] else None
    everything = predicates(runtime, "user")
    return [each for each in everything if each.name == name and arity in (None, each.arity)]


def search_predicates(runtime: Runtime, word: str) -> list[PredicateInfo]:
    """Return the predicates with a word in their name, and then those with it in their doc.

    Raises HornbookError if there are none.
    """
    found = [
        each
        for each in predicates(runtime, "user")
        if word.lower() in f"{each.name} {each.doc.text if each.doc else ''}".lower()
    ]
    if not found:
        raise HornbookError(f"nothing is known of {word}{_suggestion(runtime, word)}")
    return sorted(found, key=lambda each: word not in each.name)


def defined_at(runtime: Runtime, predicate: PredicateInfo) -> str:
    """Return where a predicate starts: `file:line`, `told`, or nothing if it has no clause."""
    if places := concluded_by(runtime, _pred(runtime, predicate)):
        return places[0]
    first = Workspace.of(runtime).first_clause((predicate.name, predicate.arity))
    if first is None:
        return ""
    return f"{first.source.label}:{first.line}" if first.source else "told"


def listing(runtime: Runtime, spec: str) -> str:
    """Return the declarations and clauses of the program's predicates that a name means."""
    found = find_predicates(runtime, spec)
    if not found:
        raise HornbookError(f"there is no predicate {spec}{_suggestion(runtime, spec)}")
    if all(each.builtin for each in found):
        raise HornbookError(f"{spec} is built in; :help {spec} describes it")
    preds = (_pred(runtime, each) for each in found if not each.builtin)
    return "\n".join("".join(source_of(runtime, pred)) for pred in preds).rstrip()


def _pred(runtime: Runtime, predicate: PredicateInfo) -> int:
    return runtime.linker.own(runtime.store.record("user", predicate.name, predicate.arity))


def _suggestion(runtime: Runtime, spec: str) -> str:
    names = {each.name for each in predicates(runtime, "user")}
    return did_you_mean(spec.partition("/")[0], sorted(names), prefix="; ")
