"""The English of a count, a sum or a search for all answers, which says who was in it."""

from collections.abc import Sequence
from math import isclose
from typing import Any

from inference.explain.builtin_sentences import Phrase, expression_words, is_plain
from inference.explain.substitution import Substitution
from kb.clauses import key_of, operands, unqualified
from kb.templates import Field, fields_of, parse_template
from kb.terms import Compound, Number, Term, Var, subterms, variables

# The place of the goal among the arguments of each predicate that gathers its answers
GATHERERS = {
    **dict.fromkeys([("findall", 3), ("bagof", 3), ("setof", 3)], 1),
    **dict.fromkeys([("aggregate_all", 3), ("aggregate", 3)], 1),
    **dict.fromkeys([("aggregate_all", 4), ("aggregate", 4)], 2),
}
RESULTS = {"count": "the count", "sum": "the total", "max": "the highest", "min": "the lowest"}
BRANCHING = (";", "->", "*->", "|")


def gathered_goal(goal: Compound) -> Term:
    """Return the goal whose answers a call of one of the `GATHERERS` goes through."""
    inner = goal.args[GATHERERS[goal.functor, len(goal.args)]]
    while isinstance(inner, Compound) and inner.functor == "^" and len(inner.args) == 2:
        inner = inner.args[1]
    return inner


def result_name(goal: Term) -> str | None:
    """Return `the count` or the like, for an aggregate that gives one number."""
    assert isinstance(goal, Compound)
    name, arity = key_of(goal.args[0]) or ("", 0)
    return RESULTS.get(name) if goal.functor.startswith("aggregate") and arity < 2 else None


def tally(goal: Term, inner: Phrase, steps: Sequence[Term]) -> Phrase:
    """Return the words for a goal that gathered the answers of `inner`, by these `steps`."""
    assert isinstance(goal, Compound)
    name, result = result_name(goal), goal.args[-1]
    none = Phrase(Compound("\\+", (inner.goal,)), None, {"Denied": inner})
    values: dict[str, Any] = {"Result": result, "Goal": inner, "None": none}
    amount = _field_of(goal.args[0], inner) if name else None
    style = f":{amount.format}({', '.join(amount.options)})" if amount else ""
    opening = f"{name} is {{Result{style}}}"
    is_empty = not steps and result in (0, [])
    if name is None:
        template = "{None}" if is_empty else "these are all the cases in which {Goal}"
    elif is_empty and inner.template and key_of(inner.goal) == (",", 2):
        values["Goal"] = _without_amount(goal.args[0], inner)
        template = f"{opening}: there is no case in which {{Goal}}"
    elif is_empty:
        template = f"{opening}: {{None}}"
    elif members := _members(goal, steps, style):
        values["Members"] = members
        link = ":" if name in ("the count", "the total") else ", out of"
        template = f"{opening}{link} {{Members:list}}"
    else:
        template = f"{opening}, over the cases in which {{Goal}}"
    return Phrase(goal, template, values)


def _field_of(operation: Term, inner: Phrase) -> Field | None:
    """Return a field in which a condition's own sentence formats the amount that is summed."""
    amount = operation.args[0] if isinstance(operation, Compound) else None
    for field in fields_of(inner.template or "", tuple(inner.values)):
        value = inner.values[field.name]
        found = _field_of(operation, value) if isinstance(value, Phrase) else None
        if found or (field.format and isinstance(value, Var) and value is amount):
            return found or field
    return None


def _without_amount(operation: Term, inner: Phrase) -> Phrase:
    """Return conditions that say "the rate is known" of an amount that is only summed."""
    amount = operation.args[0] if isinstance(operation, Compound) else None
    if not isinstance(amount, Var) or sum(each is amount for each in subterms(inner.goal)) != 1:
        return inner
    conditions = dict(inner.values)
    for name, (goal, template, values, _) in inner.values.items():
        *pieces, last = parse_template(template or "", tuple(values))
        if pieces and not last and str(pieces[-2]).endswith((" is ", " are ")):
            field = pieces[-1]
            if isinstance(field, Field) and values[field.name] is amount:
                known = {**values, field.name: Phrase(goal, "known", {})}
                conditions[name] = Phrase(goal, template, known)
    return Phrase(inner.goal, inner.template, conditions)


def _members(goal: Compound, steps: Sequence[Term], style: str) -> list[Any]:
    """Return who was counted, or each amount and whose it is; nothing, unless that adds up."""
    operation, result = goal.args[0], goal.args[-1]
    conditions = [unqualified(each, "")[1] for each in operands(gathered_goal(goal), ",")]
    answers = _answers(conditions, steps)
    amount = operation.args[0] if isinstance(operation, Compound) else None
    if len(goal.args) == 4:  # answers that are alike in its second argument count once
        alike = [goal.args[1]] if amount is None else [goal.args[1], amount]
        answers = list({repr(each.apply(alike)): each for each in answers}.values())
    measured = [] if amount is None else variables(amount)
    first = variables(goal.args[1]) if len(goal.args) == 4 else []
    who = _who([each for each in (*first, *variables(conditions)) if each not in measured], answers)
    if amount is None:
        return who if len(who) == result else []
    amounts = [each.apply(amount) for each in answers]
    if variables(amounts) or (key_of(operation) == ("sum", 1) and not _adds_up(amounts, result)):
        return []
    worded = [Phrase(goal, f"{{A{style}}}", {"A": expression_words(each)}) for each in amounts]
    pairs = zip(worded, who, strict=False)
    return [Phrase(goal, "{A} for {B}", {"A": one, "B": whose}) for one, whose in pairs] or worded


def _answers(conditions: list[Term], steps: Sequence[Term]) -> list[Substitution]:
    """Return the values of each answer, from its steps, which follow the conditions in order."""
    wanted = [(each, key) for each in conditions if (key := key_of(each))]
    wanted = [(each, key) for each, key in wanted if key[0] not in BRANCHING]
    answers: list[Substitution] = []
    values, place = Substitution(), 0
    for step in steps if wanted else ():
        if key_of(step) == wanted[place][1]:
            if wanted[place][1] != ("\\+", 1):
                values.match(wanted[place][0], step)
            place += 1
            if place == len(wanted):
                answers.append(values)
                values, place = Substitution(), 0
    return answers


def _who(candidates: list[Var], answers: list[Substitution]) -> list[Term]:
    """Return the values of the variable that best tells the answers apart. Names come first."""
    columns = [[answer.get(each, each) for answer in answers] for each in candidates]
    plain = [column for column in columns if column and all(map(is_plain, column))]
    return max(
        plain, key=lambda column: (not isinstance(column[0], Number), len({*column})), default=[]
    )


def _adds_up(amounts: list[Term], total: Term) -> bool:
    numbers = [each for each in amounts if isinstance(each, Number)]
    if len(numbers) < len(amounts) or not isinstance(total, Number):
        return True  # they are expressions
    return isclose(sum(numbers), total) if isinstance(total, float) else sum(numbers) == total
