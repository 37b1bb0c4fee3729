"""The flags, operators and meta-predicates of a program, as the goals that would set them again."""

from typing import TYPE_CHECKING

from inference.kernel.codes.layout import Route
from kb.operators import POSITIONS
from kb.terms import Compound, Term, compound

if TYPE_CHECKING:
    from inference.runtime import Runtime

Settings = dict[tuple[object, ...], Compound]  # by what each goal sets
QUOTES = {"double_quotes": '"', "back_quotes": "`"}


def subject_of(goal: Term) -> tuple[object, ...] | None:
    """Return what a goal sets, if it is a flag or one operator."""
    match goal:
        case Compound("set_prolog_flag", (str(name), _)):
            return "flag", name
        case Compound("op", (_, str(kind), str(name))) if kind in POSITIONS:
            return "op", name, POSITIONS[kind]
    return None


def settings_of(runtime: "Runtime") -> Settings:
    store, syntax = runtime.store, runtime.modules["user"].syntax
    flags = runtime.flags | {name: getattr(syntax, name) for name in QUOTES}
    flags["unknown"] = runtime.modules.unknown("user")
    goals = [Compound("set_prolog_flag", each) for each in flags.items()]
    goals += [Compound("op", each) for each in syntax.operators]
    settings = {subject: goal for goal in goals if (subject := subject_of(goal))}
    for pred, marks in runtime.linker.metas.items():
        if not store.is_library(pred) and not store.routed(pred, Route.BUILTIN):
            head = compound(":", store.module(pred), compound(store.key(pred)[0], *marks))
            settings["meta", pred] = Compound("meta_predicate", (head,))
    return settings


def changes(before: Settings, after: Settings) -> Settings:
    """Return the goals that lead from one state to another."""
    removed = {
        subject: Compound("op", (0, *goal.args[1:]))
        for subject, goal in before.items()
        if goal.functor == "op" and subject not in after
    }
    return removed | {key: goal for key, goal in after.items() if before.get(key) != goal}
