"""What `rules/library/why_not.pl` has to ask about the program."""

import re

from inference.explain.graph_sentences import GRAPH_QUESTIONS
from inference.program.builtin_registry import Result, builtin
from inference.program.catalogue import own_doc
from inference.program.extensions import IndirectRule
from inference.runtime.argument_checks import need_atom, need_integer
from inference.runtime.runtime import Runtime
from kb.clauses import parts
from kb.terms import Compound, Number, Term


def indirect_rules(runtime: Runtime, pred: int) -> list[IndirectRule]:
    """Return a predicate's forward rules, and those with a certainty factor that speak for it."""
    speaking = (
        rule
        for rule in runtime.hooks.factor_rules(pred)
        if rule.body != "true" and not (isinstance(rule.factor, Number) and rule.factor <= 0)
    )
    return [*runtime.hooks.forward_rules(pred), *speaking]


def marks_of(runtime: Runtime, module: str, name: str, arity: int) -> list[Term]:
    """Return the meta-predicate mark of each argument. The body of a lambda counts as a goal."""
    pred = runtime.linker.find(runtime.store.record(module, name, arity))
    marks = [*runtime.linker.metas.get(pred, ()), *"?" * arity][:arity]
    return [0 if mark == ":" and name == ">>" else mark for mark in marks]


@builtin("'$indirect_rules'(+Module, +Name, +Arity, -Rules)", pure=True)
def rules_for(runtime: Runtime, module: Term, name: Term, arity: Term, _: Term) -> Result:
    pred = runtime.store.record(need_atom(module), need_atom(name), need_integer(arity))
    rules: list[Term] = [
        Compound("rule", (list((parts(rule.head) or ("", ()))[1]), rule.module, rule.body))
        for rule in indirect_rules(runtime, pred)
    ]
    return None, None, None, rules


@builtin("'$goal_marks'(+Module, +Name, +Arity, -Marks)", pure=True)
def goal_marks(runtime: Runtime, module: Term, name: Term, arity: Term, _: Term) -> Result:
    if (name, arity) in GRAPH_QUESTIONS:  # no one call of the relation is to blame
        return False
    marks = marks_of(runtime, need_atom(module), need_atom(name), need_integer(arity))
    kinds: list[Term] = [
        "goal" if isinstance(mark, int) or mark == "//" else "^" if mark == "^" else "?"
        for mark in marks
    ]
    return ("goal" in kinds or "^" in kinds) and (None, None, None, kinds)


@builtin("'$inferences'(-Count)", pure=True)
def inferences(runtime: Runtime, _: Term) -> Result:
    return (runtime.running[-1].inferences,)


@builtin("'$inputs'(+Module, +Name, +Arity, -Positions)", pure=True)
def inputs(runtime: Runtime, module: Term, name: Term, arity: Term, _: Term) -> Result:
    doc = own_doc(runtime, need_atom(module), (need_atom(name), need_integer(arity)))
    marked = enumerate(doc.parameters, 1) if doc else ()
    found: list[Term] = [
        n for n, each in marked if doc and re.search(rf"\+{each}\b", doc.mode_line)
    ]
    return None, None, None, found
