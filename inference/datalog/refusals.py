"""Saying which clause puts a program outside Datalog, and why."""

from collections.abc import Sequence
from textwrap import indent
from typing import TYPE_CHECKING

from inference.datalog.rules import GOAL, Site
from inference.error_messages import predicate_name, shown
from inference.kernel.constants.layout import Clause
from inference.program.catalogue import named_term
from inference.runtime.blame import reread
from kb.clauses import Key, key_of
from kb.diagnostics import Diagnostic
from kb.errors import HornbookError
from kb.reader import diagnose
from kb.terms import Term, variables
from kb.writer import write_term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

SHOWN_DEPTH, SHOWN_LINES, SHOWN_COLUMNS = 40, 20, 200  # of a clause in a message
REASONS = [  # the names of some builtins, what is wrong with them, and what to write instead
    ("!", "a cut depends on the order of clauses", "use \\+ to keep the cases apart"),
    ("-> *->", "if-then-else commits to its condition", "write (If, Then ; \\+ If, Else)"),
    ("once ignore", "{} keeps only the first solution", ""),
    ("is", "{} calculates a new value", "a comparison may hold the arithmetic itself"),
    ("succ plus between", "{} calculates new values", ""),
    ("findall bagof setof aggregate aggregate_all", "{} gathers answers into a new value", ""),
    ("assert asserta assertz retract retractall", "{} changes the program", ""),
    ("var nonvar ground", "{} depends on the order of goals", ""),
    ("call", "{} runs a term as a goal", ""),
    ("member memberchk", "{} takes a list apart", "write the choices as facts, or with ;"),
]


class NotDatalogError(HornbookError):
    """A goal reaches a clause that pyDatalog cannot be given."""


class Refusal(Exception):
    """Why a goal of a clause is not Datalog."""

    def __init__(self, site: Site, reason: str, remedy: str = "") -> None:
        super().__init__(reason)
        self.site = site
        self.reason = reason
        self.remedy = remedy


def builtin_refusal(site: Site, key: Key) -> Refusal:
    name = f"{shown(key[0])}/{key[1]}"
    for names, reason, remedy in REASONS:
        if key[0] in names.split():
            return Refusal(site, reason.format(name), remedy)
    return Refusal(site, f"{name} is built in, and is not a comparison or a test of a type")


def spelled(term: Term) -> str:
    """Return a term with its variables' own names."""
    names = {variable: variable.name for variable in variables(term)}
    return write_term(term, quoted=True, spacing=True, names=names, max_depth=SHOWN_DEPTH)


def point_at(runtime: "Runtime", site: Site, message: str, remedy: str) -> Diagnostic | None:
    """Return a message with its caret on a goal, if the clause can be read from its source."""
    written = reread(runtime, site.clause)
    if written is None:
        return None
    key, text = key_of(site.goal), spelled(site.goal)

    def is_culprit(part: Term) -> bool:
        return key_of(part) == key and spelled(part) == text

    return diagnose(*written, is_culprit, message, remedy=remedy)


def chain(runtime: "Runtime", preds: Sequence[int]) -> str:
    return " -> ".join(predicate_name(runtime.store.indicator(pred)) for pred in preds)


def _clause_text(runtime: "Runtime", clause: int) -> str:
    written = reread(runtime, clause)
    if written is None:
        return f"{spelled(named_term(runtime, clause))}."
    source, sentence = written
    lines = source.text[sentence.start : sentence.end].expandtabs(4).splitlines()
    lines[SHOWN_LINES:] = ["..."] if lines[SHOWN_LINES:] else []
    return "\n".join("".join(filter(str.isprintable, line[:SHOWN_COLUMNS])) for line in lines)


def explained(runtime: "Runtime", refusal: Refusal, route: Sequence[int]) -> NotDatalogError:
    """Return a refusal in words. `route` is the predicates from the goal to the clause's own."""
    site, store = refusal.site, runtime.store
    message = f"{chain(runtime, route[-1:]) or 'the goal'} is not Datalog: {refusal.reason}"
    lines = [f"{message}; {refusal.remedy}" if refusal.remedy else message]
    if site.clause != GOAL:
        diagnostic = point_at(runtime, site, message, refusal.remedy)
        if diagnostic:
            lines = [str(diagnostic)]
        elif place := runtime.origins.cite(store.get(site.clause, Clause.ORIGIN)):
            lines = [f"{place}: {lines[0]}"]
        text = _clause_text(runtime, site.clause)
        if not (diagnostic and text in lines[0]):
            lines += ["The clause is:", indent(text, "    ")]
    if len(route) > 1:
        lines.append(f"The goal reaches it through {chain(runtime, route)}.")
    lines.append("The native engine is not limited to Datalog.")
    return NotDatalogError("\n".join(lines))
