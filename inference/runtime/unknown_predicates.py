"""Suggest what was meant by a call to a predicate that does not exist."""

from inference.error_messages import shown
from inference.program import library
from inference.program.builtin_registry import all_builtins
from inference.program.program import Program
from kb.clauses import Key, unqualified
from kb.support.did_you_mean import close_matches
from kb.terms import Compound, Term

NEARNESS = 0.75  # how alike two names must be for one to be suggested


def missing_predicate(ball: Term) -> tuple[str, Key] | None:
    match ball:
        case Compound("error", (Compound("existence_error", ("procedure", culprit)), _)):
            match unqualified(culprit, "user"):
                case module, Compound("/", (str(name), int(arity))):
                    return module, (name, arity)
    return None


def _nearest(key: Key, known: set[Key]) -> list[Key]:
    if same := sorted(each for each in known if each[0] == key[0] and each != key):
        return same[:3]
    lowered: dict[str, list[Key]] = {}
    for each in sorted(known - {key}, key=lambda each: (abs(each[1] - key[1]), each)):
        lowered.setdefault(each[0].lower(), []).append(each)
    found = [lowered[name][0] for name in close_matches(key[0], list(lowered), 3, NEARNESS)]
    return [each for each in found if each[1] == key[1]] or found


def near_own_names(program: Program, module: str, key: Key) -> list[Key]:
    """Return the program's predicates that someone who wrote `key` may have meant."""
    own = {*program.store.defined(module), *program.store.defined("user")}
    return _nearest(key, own | {program.store.key(pred) for pred in program.linker.imported})


def near_names(program: Program, module: str, key: Key) -> list[Key]:
    """Return the predicates that someone who wrote `key` may have meant.

    The program's own are preferred. Failing those, they are the bundled ones that differ in name or
    in arity, but not both.
    """
    return near_own_names(program, module, key) or _nearest(
        key,
        {
            (name, arity)
            for name, arity in (*library.exports(), *all_builtins())
            if (name == key[0] or arity == key[1]) and not name.startswith("$")
        },
    )


def likely_cause(program: Program, module: str, key: Key) -> str:
    """Return the likely cause of a predicate's being unknown, if there is one."""
    for other in program.modules.values():
        if other.declared and not other.closed and key in program.store.defined(other.name):
            if key in other.exports:
                return f"the module {shown(other.name)} has one: import it with use_module/1"
            return f"the module {shown(other.name)} has one, but does not export it"
    for advise in program.hooks.unknown_predicate:
        if cause := advise(key):
            return cause
    near = [f"{shown(name)}/{arity}" for name, arity in near_names(program, module, key)]
    return f"did you mean {' or '.join(near)}?" if near else ""


def remedy_for(program: Program, ball: Term) -> str:
    missing = missing_predicate(ball)
    return likely_cause(program, *missing) if missing else ""
