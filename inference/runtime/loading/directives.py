"""Classify directives, for reading a source without running it, and follow `:- if` blocks."""

from collections.abc import Callable
from typing import Literal

from kb.clauses import Key
from kb.terms import LIST_CELL, Compound, Term

# Those that take any number of predicates, as one argument.
LISTING = ("dynamic", "discontiguous", "multifile", "thread_local", "table", "meta_predicate")
# An interview's, unless the program has predicates of these names.
ASKABLE = {("askable", 2), ("askable", 3)}
NEEDS_NECK = "a directive needs :- before it"


def _keys(arity: int, names: str) -> set[Key]:
    return {(name, arity) for name in names.split()}


LOADING = _keys(1, "consult reconsult ensure_loaded use_module reexport") | _keys(
    2, f"use_module reexport load_files {LIST_CELL}"
)
LOADING |= {("load_facts", 2), ("load_facts", 3)}
# They change only what the rest of the program means.
DECLARING = LOADING | _keys(1, " ".join(LISTING) + " export") | {("op", 3), ("set_prolog_flag", 2)}
# Written as facts, these are likely to be directives that lack their neck.
LOOKALIKES = (DECLARING - {("export", 1)}) | _keys(1, "initialization include style_check")
LOOKALIKES |= _keys(2, "module initialization")
# What the condition of an `:- if` may call while nothing is to be run.
HARMLESS = (
    _keys(0, "true fail false")
    | _keys(1, "current_predicate exists_source exists_file current_module")
    | _keys(2, "current_prolog_flag = \\= == \\== < > =< >= =:= =\\= @< @> @=< @>=")
    | {("current_op", 3)}
)


# A branch is being read, or none has been yet, or none is left to read.
State = Literal["taken", "waiting", "done"]


class Conditionals:
    """Tracks the `:- if` blocks of a source, to tell which sentences are skipped.

    `open` has the state of each `:- if` that has not ended, the innermost last.
    """

    def __init__(self) -> None:
        self.open: list[State] = []

    @property
    def is_skipping(self) -> bool:
        return any(state != "taken" for state in self.open)

    def follow(self, term: Term, is_met: Callable[[Term], bool]) -> bool:
        """Obey a sentence if it is `:- if`, `elif`, `else` or `endif`, and tell whether it is."""
        if not isinstance(term, Compound) or term.functor != ":-" or len(term.args) != 1:
            return False
        states = self.open
        match term.args[0]:
            case Compound("if", (test,)):
                is_skipped = self.is_skipping
                states.append("done")  # which it stays if the test raises
                if not is_skipped:
                    states[-1] = "taken" if is_met(test) else "waiting"
            case Compound("elif", (test,)) if states:
                if states[-1] != "waiting":
                    states[-1] = "done"
                elif is_met(test):
                    states[-1] = "taken"
            case "else" if states:
                states[-1] = "taken" if states[-1] == "waiting" else "done"
            case "endif" if states:
                states.pop()
            case _:
                return False
        return True
