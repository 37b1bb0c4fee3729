"""A program's flags, operators, global variables and records, as goals that set them again."""

from collections import defaultdict
from collections.abc import Iterator

from inference.kernel.constants.layout import Route
from inference.runtime.runtime import Runtime
from kb.clauses import key_of
from kb.operators import POSITIONS
from kb.terms import Compound, Term, Var, compound
from kb.writer import write_canonical

Settings = dict[tuple[object, ...], Compound]  # by what each goal sets
QUOTES = {"double_quotes": '"', "back_quotes": "`"}


def subject_of(goal: Term) -> tuple[object, ...] | None:
    """Return what a goal sets, if it is a flag, one operator, or what is kept under one name."""
    match goal:
        case Compound("set_prolog_flag", (str(name), _)):
            return "flag", name
        case Compound("nb_setval" | "nb_delete", (str(name), *_)):
            return "global", name
        case Compound("set_flag", (key, _)):
            return "counter", key_of(key) or key
        case Compound(",", (Compound("forall", (Compound("recorded", (key, _, _)), _)), _)):
            return "records", key_of(key) or key
        case Compound("op", (_, str(kind), str(name))) if kind in POSITIONS:
            return "op", name, POSITIONS[kind]
    return None


def settings_of(runtime: Runtime) -> Settings:
    store, syntax = runtime.store, runtime.modules["user"].syntax
    flags = runtime.flags | {name: getattr(syntax, name) for name in QUOTES}
    flags["unknown"] = runtime.modules.unknown("user")
    goals = [Compound("set_prolog_flag", each) for each in flags.items()]
    goals += [Compound("op", each) for each in syntax.operators]
    goals += _global_state(runtime)
    settings = {subject: goal for goal in goals if (subject := subject_of(goal))}
    for pred, marks in runtime.linker.metas.items():
        if not store.is_library(pred) and not store.routed(pred, Route.BUILTIN):
            head = compound(":", store.module(pred), compound(store.key(pred)[0], *marks))
            settings["meta", pred] = Compound("meta_predicate", (head,))
    return settings


def _global_state(runtime: Runtime) -> Iterator[Compound]:
    """Yield goals for the global variables, the values of `flag/3` and the records."""

    def rows(module: str, name: str, arity: int) -> list[list[Term]]:
        pred = runtime.store.defined(module).get((name, arity))
        clauses = runtime.store.clauses(pred) if pred else []
        return [runtime.store.contents(clause)[0] for clause in clauses]

    compounds = {str(name): value for name, value in rows("$globals", "compound_value", 2)}
    for name, _, kind, value in rows("$globals", "latest", 4):
        if kind == "none":
            yield Compound("nb_delete", (name,))
        else:
            yield Compound("nb_setval", (name, compounds.get(str(name), value)))
    for name, arity, value in rows("$flag", "value", 3):
        if not str(name).startswith("$"):  # the library's own
            yield Compound("set_flag", (_key(name, arity), value))
    records: dict[tuple[Term, Term], list[Term]] = defaultdict(list)
    for _, name, arity, term in rows("$database", "record", 4):
        records[name, arity].append(term)
    yield from (_recording(_key(*key), terms) for key, terms in records.items())


def _key(name: Term, arity: Term) -> Term:
    assert isinstance(arity, int)
    return Compound(str(name), tuple(Var() for _ in range(arity))) if arity else name


def _recording(key: Term, terms: list[Term]) -> Compound:
    """Return a goal that leaves just these terms under a key."""
    old, term = Var("Old"), Var("Term")
    clear = compound("forall", compound("recorded", key, Var(), old), compound("erase", old))
    fill = compound("forall", compound("member", term, terms), compound("recordz", key, term))
    return Compound(",", (clear, fill))


def changes(before: Settings, after: Settings) -> Settings:
    """Return the goals that lead from one state to another."""
    found: Settings = {}
    for subject in (each for each in before if each not in after):
        match before[subject]:
            case Compound("op", (_, kind, name)):
                found[subject] = Compound("op", (0, kind, name))
            case Compound(",", (Compound(_, (Compound("recorded", (key, _, _)), _)), _)):
                found[subject] = _recording(key, [])
    for subject, goal in after.items():
        old = before.get(subject)
        if old != goal and (old is None or write_canonical(old) != write_canonical(goal)):
            found[subject] = goal
    return found
