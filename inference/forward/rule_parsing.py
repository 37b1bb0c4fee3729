"""Take a forward rule apart into conditions, conclusions and actions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from inference.error_messages import shown
from inference.errors import PrologError
from inference.kernel.constants.layout import Clause, Route
from inference.program.builtin_registry import find_builtin
from inference.program.catalogue import named_term
from inference.program.fact_patterns import stored_as
from inference.program.library import PROTECTED, bundled_marks
from inference.program.origins import LINE_BITS
from inference.runtime.runtime import Runtime
from kb.clauses import operands, parts, unqualified
from kb.diagnostics import Diagnostic, Place
from kb.terms import Compound, Term, Var, compound

ARROW = "==>"


class ConcludedFact(NamedTuple):
    """One conclusion of a forward rule, with its predicate."""

    pred: int
    fact: Term  # with its module


@dataclass(frozen=True)
class ForwardRule:
    """A forward rule, split into conditions, conclusions and actions.

    Conditions and actions have had their braces removed, and are goals of `module`.
    """

    term: Term
    module: str
    rank: int
    origin: int
    conditions: list[Term]
    conclusions: list[ConcludedFact]
    actions: list[Term]


def is_forward(term: Term) -> bool:
    return isinstance(term, Compound) and term.functor == ARROW and len(term.args) == 2


def sides(runtime: Runtime, term: Term, module: str) -> tuple[list[Term], list[Term], list[Term]]:
    """Return the conditions, the conclusions and the actions of a rule."""
    assert isinstance(term, Compound)
    conditions = [goal for each in operands(term.args[0], ",") for goal in _unbraced(each)]
    conclusions, actions = [], []
    for each in operands(term.args[1], ","):
        if _is_action(runtime, each, module):
            actions += _unbraced(each)
        else:
            conclusions.append(each)
    return conditions, conclusions, actions


def _unbraced(term: Term) -> list[Term]:
    is_braced = isinstance(term, Compound) and term.functor == "{}" and len(term.args) == 1
    return operands(term.args[0], ",") if isinstance(term, Compound) and is_braced else [term]


def _is_action(runtime: Runtime, term: Term, module: str) -> bool:
    """Tell whether a term on a rule's right side is an action to run, not a fact to conclude.

    A name that the library also has counts as a conclusion, unless that predicate has effects or
    takes goals.
    """
    module, plain = unqualified(term, module)
    name, arguments = parts(plain) or ("", ())
    key, store = (name, len(arguments)), runtime.store
    if key == ("{}", 1) or key in PROTECTED:
        return True
    if pred := runtime.linker.own(store.record(module, *key)):
        return store.routed(pred, Route.BUILTIN)
    entry = find_builtin(key)
    return bool(entry and not entry.pure) or bool(set(bundled_marks(key) or ()) - {"?"})


def concluded(runtime: Runtime, terms: list[Term], module: str) -> Iterator[ConcludedFact]:
    """Yield each conclusion with its predicate, declaring the predicate if it is new."""
    store, linker = runtime.store, runtime.linker
    for term in terms:
        inner, plain = unqualified(term, module)
        found = None if isinstance(plain, list) else parts(plain)
        if found is None or found[0] in (":", ":-", ARROW):
            raise rule_error(
                f"a conclusion is a fact or an {{action}}, and {shown(plain)} is neither"
            )
        key = found[0], len(found[1])
        pred = linker.own(store.record(inner, *key)) or linker.declare(inner, *key)
        linker.discontiguous.add(pred)
        yield ConcludedFact(pred, stored_as(runtime, pred, plain))


def read_rule(runtime: Runtime, clause: int) -> ForwardRule:
    store = runtime.store
    term, module = named_term(runtime, clause), store.module(store.get(clause, Clause.OWNER))
    rank, origin = store.get(clause, Clause.RANK), store.get(clause, Clause.ORIGIN)
    try:
        if not is_forward(term):
            raise rule_error("a forward rule cannot have a body after :-")
        conditions, conclusions, actions = sides(runtime, term, module)
        heads = list(concluded(runtime, conclusions, module))
    except PrologError as error:
        raise located(runtime, origin, term, error) from None
    return ForwardRule(term, module, rank, origin, conditions, heads, actions)


def rule_error(words: str, remedy: str = "") -> PrologError:
    error = PrologError(compound("error", compound("forward_rule", words), Var()))
    error.remedy = remedy
    return error


def located(runtime: Runtime, origin: int, rule: Term, error: PrologError) -> PrologError:
    """Give an error the place of a rule, unless it has a nearer one."""
    if error.diagnostic:
        return error
    if source := runtime.origins.source(origin):
        number = origin % (1 << LINE_BITS)
        line = source.text.split("\n", number)[number - 1]
        place = Place(source.label, number, len(line) - len(line.lstrip()) + 1)
        error.diagnostic = Diagnostic(place, error.message, line, len(line.strip()), error.remedy)
    else:
        error.remedy = "; ".join(filter(None, (f"the rule is {shown(rule)}", error.remedy)))
    return error
