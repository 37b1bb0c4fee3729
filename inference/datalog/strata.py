"""Give each group of relations that depend on each other a stratum, and check its recursion."""

from collections import Counter
from collections.abc import Sequence

from inference.datalog.datalog_program import (
    GOAL,
    NOT_NEGATIVE,
    Aggregate,
    Argument,
    Calculation,
    Check,
    DatalogProgram,
    DatalogRule,
    Negation,
    Refusal,
    Site,
    Step,
    Subgoal,
    arguments_of,
    bound_by,
    calls,
    variables_among,
)
from kb.terms import Compound, Number, Term, Var, variables

ANYWHERE = Site(GOAL, "true")  # of a refusal that nobody reads
# For each table mode, the side of a comparison on which a better value does at least as well
FAVOURED_SIDES = {
    "min": {"<": 0, "=<": 0, ">": 1, ">=": 1},
    "max": {"<": 1, "=<": 1, ">": 0, ">=": 0},
}


class UnstratifiedError(Refusal):
    """A `relation` negates or counts its `callee`, which depends on it."""

    def __init__(self, site: Site, relation: int, callee: int) -> None:
        super().__init__(site, "its negation is not stratified, as it depends on itself")
        self.relation, self.callee = relation, callee


def add_stratum(program: DatalogProgram, members: list[int], is_extended: bool) -> None:
    """Add a group whose other callees have their strata. Raises a Refusal."""
    inside = set(members)
    rules = [rule for member in members for rule in program.rules.get(member, ())]
    recursive = [rule for rule in rules if any(x.relation in inside for x in calls(rule.body))]
    for rule in recursive:
        _check_negations(rule, inside)
        if is_extended:
            _check_calculations(rule, inside)
            if factors := _check_best_values(program, rule, inside):
                own = program.rules[rule.head.relation]
                own[own.index(rule)] = rule._replace(body=(*rule.body, *factors))
    if len(members) == len(recursive) == 1 and _is_transitivity(program, recursive[0]):
        _make_linear(program, recursive[0])
    callees = {callee for member in members for callee in program.callees(member)}
    calculates = any(isinstance(x, Calculation | Aggregate) for r in recursive for x in r.body)
    if calculates or callees & program.calculating:
        program.calculating |= inside
    is_chain = any(_is_chain(rule, inside) for rule in recursive)
    if is_chain or callees & program.joining or any(map(_has_cross_product, rules)):
        program.joining |= inside
    program.strata |= dict.fromkeys(members, len(program.strata) + 1)
    for member in members:
        for callee in program.callees(member):
            program.callers[callee].add(member)


def _check_negations(rule: DatalogRule, inside: set[int]) -> None:
    for step in rule.body:
        for call in calls([step]):
            if isinstance(step, Negation | Aggregate) and call.relation in inside:
                raise UnstratifiedError(step.site, rule.head.relation, call.relation)


def _check_calculations(rule: DatalogRule, inside: set[int]) -> None:
    """Refuse a recursive call with a calculated argument, as in Fibonacci's rule.

    From a new row of that call, a join could find the rows before it only by trying them all.
    """
    calculated: set[Var] = set()
    for step in rule.body:
        if isinstance(step, Calculation | Aggregate):
            calculated.update(bound_by(step))
        elif isinstance(step, Subgoal) and not calculated.isdisjoint(step.arguments):
            if step.relation in inside:
                raise Refusal(ANYWHERE, "a recursive call has a calculated argument")
            calculated.update(bound_by(step))


def _check_best_values(program: DatalogProgram, rule: DatalogRule, inside: set[int]) -> list[Check]:
    """Refuse a recursion over least or greatest values whose result may depend on their order.

    It does not if a better value from a recursive call can only give a head as good or better. That
    may take some factors not to be negative, for which this returns the checks.
    """
    modes = {program.best.get(member) for member in inside}
    factors: list[Check] = []
    if modes == {None}:
        return factors
    mode, improving, seen = modes.pop(), set[Argument](), set[Argument]()
    is_monotone = not modes
    for step in rule.body:
        result = None
        if isinstance(step, Subgoal) and step.relation in inside and is_monotone:
            *key, result = step.arguments
            is_monotone = improving.isdisjoint(key) and result not in key
        elif improving.isdisjoint(step.arguments):
            pass
        elif isinstance(step, Calculation):
            result = step.result
            terms: list[Term] = []
            is_monotone &= _rises(step.expression, _among(step.expression, step, improving), terms)
            values = dict(zip(variables(step.expression), step.operands, strict=True))
            for term in terms:
                site = Site(GOAL, Compound(NOT_NEGATIVE, (term,)))
                factors.append(Check(site, tuple(values[each] for each in variables(term))))
        else:
            is_monotone &= mode is not None and _favours_better(step, mode, improving)
        if result is not None:
            is_monotone &= isinstance(result, Var) and result not in seen
            improving.add(result)
        seen.update(step.arguments)
    if not (is_monotone and improving.isdisjoint(rule.head.arguments[:-1])):
        raise Refusal(ANYWHERE, "its best values may depend on the order in which they are found")
    return factors


def _among(term: Term, step: Step, arguments: set[Argument]) -> set[Var]:
    """Return the variables of a step's term that stand for some arguments."""
    pairs = zip(variables(term), step.arguments, strict=False)
    return {variable for variable, argument in pairs if argument in arguments}


def _favours_better(step: Step, mode: str, improving: set[Argument]) -> bool:
    if not (isinstance(step, Check) and isinstance(goal := step.site.goal, Compound)):
        return False
    side, changing = FAVOURED_SIDES[mode].get(goal.functor), _among(goal, step, improving)
    factors: list[Term] = []
    return (
        side is not None
        and _rises(goal.args[side], changing, factors)
        and not factors
        and changing.isdisjoint(variables(goal.args[1 - side]))
    )


def _rises(expression: Term, changing: set[Var], factors: list[Term]) -> bool:
    """Tell whether an expression never falls as some of its variables rise.

    That may hold only if some terms are not negative, which are added to `factors`.
    """

    def is_fixed(term: Term) -> bool:
        return changing.isdisjoint(variables(term))

    match expression:
        case _ if isinstance(expression, Var) or is_fixed(expression):
            return True
        case Compound("+" | "min" | "max", (left, right)):
            return _rises(left, changing, factors) and _rises(right, changing, factors)
        case Compound("-", (left, right)) if is_fixed(right):
            return _rises(left, changing, factors)
        case Compound("*" | "/", (rising, factor)) if is_fixed(factor):
            pass
        case Compound("*", (factor, rising)) if is_fixed(factor):
            pass
        case _:
            return False
    if not (isinstance(factor, Number) and factor >= 0):
        factors.append(factor)
    return _rises(rising, changing, factors)


def _is_chain(rule: DatalogRule, inside: set[int]) -> bool:
    """Tell whether a recursive call is joined to another step by a variable that the head lacks.

    Without that, as in `wed(X, Y) :- wed(Y, X)`, a recursion has no paths to follow.
    """
    uses = Counter(each for step in rule.body for each in variables_among(step.arguments))
    return any(
        uses[each] > 1 and each not in rule.head.arguments
        for call in calls(rule.body)
        if call.relation in inside
        for each in variables_among(call.arguments)
    )


def _has_cross_product(rule: DatalogRule) -> bool:
    """Tell whether a call shares no variable with those before it, and another one follows."""
    bound: set[Var] = set()
    for call in [step for step in rule.body if isinstance(step, Subgoal)][:-1]:
        own = variables_among(call.arguments)
        if own and bound and bound.isdisjoint(own):
            return True
        bound.update(own)
    return False


def _is_transitivity(program: DatalogProgram, rule: DatalogRule) -> bool:
    """Tell whether a rule is `path(X, Z) :- path(X, Y), path(Y, Z)`, in either order."""
    relation, ends = rule.head
    if relation in program.best or program.inputs.get(relation) or len(ends) != 2:
        return False
    uses = Counter((*ends, *arguments_of(rule.body)))
    middles = [each for each in uses if each not in ends]
    return (
        len(variables_among(uses)) == len(uses) == 3
        and len(middles) == 1
        and len(rule.body) == 2
        and all(isinstance(step, Subgoal) and step.relation == relation for step in rule.body)
        and {step.arguments for step in rule.body} == {(ends[0], middles[0]), (middles[0], ends[1])}
    )


def _make_linear(program: DatalogProgram, rule: DatalogRule) -> None:
    """Have a path grow by one step at a time, which finds each far fewer times than any two do."""
    relation, ends = rule.head
    steps = program.new_relation()
    program.preds[steps] = program.preds[relation]
    program.rules[steps] = [
        other._replace(head=Subgoal(steps, other.head.arguments))
        for other in program.rules[relation]
        if other is not rule
    ]
    add_stratum(program, [steps], is_extended=False)
    body: Sequence[Step] = [
        Subgoal(steps, step.arguments) if step.arguments[1] is ends[1] else step
        for step in rule.body
    ]
    first = DatalogRule(rule.head, (Subgoal(steps, ends),))
    program.rules[relation] = [first, rule._replace(body=tuple(body))]
