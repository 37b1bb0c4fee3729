"""Find interview goals that no rule concludes, and answers that no question can give."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from inference import expert
from inference.kernel.constants.layout import Pred, Route
from inference.tools.check.parsed_program import Mistake, ParsedClause, ParsedProgram
from kb.clauses import key_of, parts
from kb.support.did_you_mean import did_you_mean
from kb.terms import Compound, Number, Term, Var, variables
from kb.writer import show, write_term

if TYPE_CHECKING:
    from inference.expert.askables import Askable


def empty_goals(program: ParsedProgram) -> Iterator[Mistake]:
    runtime, expert_system = program.runtime, program.expert_system
    if not expert_system or not program.complete:
        return
    asserts = any(program.calls_of(("assert", 1), ("asserta", 1), ("assertz", 1)))
    for clause in program.clauses:
        for call in clause.goals if clause.declares_goal else ():
            pred = program.own(call.module, call.key)
            if not pred or pred in expert_system.askables or pred in expert_system.factor_holders:
                continue
            is_given = runtime.store.get(pred, Pred.LIVE) or runtime.store.routed(
                pred, Route.BUILTIN
            )
            if not (
                is_given or asserts or any(form.is_forward for form in runtime.hooks.rule_forms)
            ):
                message = f"no rule concludes {program.name(pred)}, so an interview finds nothing"
                yield Mistake("empty_goal", clause, call.term, message, "write a rule for it")


def impossible_answers(program: ParsedProgram) -> Iterator[Mistake]:
    expert_system, store = program.expert_system, program.runtime.store
    for pred, askables in expert_system.askables.items() if expert_system else ():
        is_stated = bool(store.get(pred, Pred.LIVE)) or pred in program.runtime.linker.dynamic
        uses: list[tuple[ParsedClause, Term]] = [
            (clause, call.term)
            for clause, call in program.calls_of(store.key(pred))
            if key_of(call.term) == call.key and program.own(call.module, call.key) == pred
        ]
        stated = [each.head for each in program.definitions.get(pred, ())]
        for clause, goal in uses:
            if not any(_may_match(goal, head) for head in stated) and (
                fault := _fault(goal, askables, is_stated)
            ):
                yield Mistake("impossible_answer", clause, goal, *fault)


def _fault(goal: Term, askables: "list[Askable]", is_stated: bool) -> tuple[str, str] | None:
    fault = None
    for askable in askables:
        if (values := askable.match(goal)) is None:
            continue
        value = values.get(askable.value, Var()) if askable.value else Var()
        if variables(value) or askable.kind == "text":
            return None
        if askable.kind == "one_of":
            if any(expert.is_same(value, choice) for choice in askable.choices):
                return None
            remedy = _nearest(value, [*askable.choices]) or "add it to the menu"
            fault = f"{show(value)} is not on the menu of {_named(askable.pattern)}", remedy
        elif isinstance(value, Number) and askable.admits(value):
            return None
        else:
            message = f"{show(value)} is not a number that {_named(askable.pattern)} can have"
            fault = message, "correct it, or widen the range"
    if fault or is_stated:
        return fault
    remedy = _nearest(goal, [each.pattern for each in askables]) or "declare it with :- askable"
    return f"no question and no fact is about {_named(goal)}", remedy


def _may_match(goal: Term, head: Term) -> bool:
    pairs = zip((parts(goal) or ("", ()))[1], (parts(head) or ("", ()))[1], strict=False)
    return all(one == other or variables([one, other]) for one, other in pairs)


def _nearest(term: Term, known: list[Term]) -> str:
    return did_you_mean(_named(term), map(_named, known))


def _named(term: Term) -> str:
    names = dict.fromkeys(variables(term), "_") if isinstance(term, Compound) else None
    return write_term(term, quoted=True, spacing=True, names=names)
