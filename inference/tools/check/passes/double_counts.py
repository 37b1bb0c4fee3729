"""Find a count or a sum over a predicate whose rules can give the same answer twice.

Nothing is run. Two rules get the benefit of any doubt: they are reported only if all their
conditions are understood, and neither those nor the facts keep them apart.
"""

import operator
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from inference.explain.substitution import Substitution
from inference.kernel.constants.layout import Shape
from inference.program.body_walker import Call
from inference.tools.check.parsed_program import Mistake, ParsedClause, ParsedProgram
from kb.clauses import key_of, operands, parts
from kb.terms import Compound, Number, Term, Var, map_leaves, subterms, variables

MOST_RULES = 12  # of a predicate whose rules are compared
MOST_UNFOLDED = 200  # goals, for one pair of rules
MOST_FACTS = 20_000  # of a predicate that are read
MOST_PARTS = 300  # of a rule
LEVELS = 3  # of helpers that are looked through
TOTALS = (("length", 2), ("sum_list", 2), ("sumlist", 2))
ORDERS = {"<": operator.lt, "=<": operator.le, ">": operator.gt, ">=": operator.ge}
REVERSED = {"<": ">", "=<": ">=", ">": "<", ">=": "=<"}
UNCLEAR = frozenset(("!", "->", "*->"))
Goals = list[Term]


def double_counts(program: ParsedProgram) -> Iterator[Mistake]:
    overlaps: dict[int, tuple[ParsedClause, ParsedClause] | None] = {}
    for clause, call in program.calls_of(("aggregate_all", 3), ("aggregate", 3), ("findall", 3)):
        if len(call.args) != 3 or not (total := _total(clause, call)):
            continue
        for pred in _sources(program, call.module, call.args[1], LEVELS):
            if pred not in overlaps:
                overlaps[pred] = _overlap(program, pred)
            if found := overlaps[pred]:
                here = found[0].source is clause.source
                lines = f"{found[0].line} and {found[1].line}"
                lines += "" if here else f" of {found[0].source.label}"
                message = (
                    f"this {total} may take an answer of {program.name(pred)} twice, "
                    f"since its rules at lines {lines} can both give it"
                )
                remedy = "put distinct(...) round that goal, or make the rules exclude each other"
                yield Mistake("double_count", clause, call.term, message, remedy)
                break


def _total(clause: ParsedClause, call: Call) -> str | None:
    """Return `count` or `sum` if that is what a call makes of all the answers of a goal."""
    if call.key[0] != "findall":
        return {("count", 0): "count", ("sum", 1): "sum"}.get(key_of(call.args[0]) or ("", 0))
    users = [each for each in clause.calls if each is not call and call.args[2] in each.args]
    if isinstance(call.args[2], Var) and len(users) == 1 and users[0].key in TOTALS:
        return "count" if users[0].key[0] == "length" else "sum"
    return None


def _sources(program: ParsedProgram, module: str, goal: Term, levels: int) -> Iterator[int]:
    """Yield the predicates whose repeated answers would be repeated answers of a goal."""
    while isinstance(goal, Compound) and goal.functor == "^" and len(goal.args) == 2:
        goal = goal.args[1]
    for part in operands(goal, ","):
        pred = program.own(module, key_of(part) or ("true", 0))
        rules = program.definitions.get(pred, [])
        if rules and not program.is_tabled(pred):
            yield pred
            if len(rules) == 1 and levels and (body := _body(rules[0])):
                yield from _sources(program, rules[0].module, body, levels - 1)


def _body(rule: ParsedClause) -> Term | None:
    """Return the body of an ordinary rule that has no cut or condition, or `true` for a fact."""
    term = rule.sentence.term
    pieces = list(islice(subterms(term), MOST_PARTS + 1))
    if len(pieces) > MOST_PARTS or any((key_of(each) or ("", 0))[0] in UNCLEAR for each in pieces):
        return None
    return term.args[1] if rule.neck == ":-" and isinstance(term, Compound) else None


def _overlap(program: ParsedProgram, pred: int) -> tuple[ParsedClause, ParsedClause] | None:
    rules = [each for each in program.definitions[pred] if each.neck]
    if len(rules) > MOST_RULES or pred in program.with_factors or not all(map(_body, rules)):
        return None
    if any(program.own(call.module, call.key) == pred for rule in rules for call in rule.calls):
        return None  # the ways through a recursion may be the very thing that is counted
    pairs = combinations(rules, 2)
    return next((pair for pair in pairs if _Comparison(program, *pair).can_both_hold()), None)


class _Comparison:
    """Compares the conditions of two rules for one answer."""

    def __init__(self, program: ParsedProgram, one: ParsedClause, other: ParsedClause) -> None:
        self._program, self._module = program, one.module
        self._rules = one, other
        self._answer: list[Term] = [Var() for _ in one.args]
        self._left = MOST_UNFOLDED

    def can_both_hold(self) -> bool:
        one, other = self._rules
        for mine, values in self._by_rule(one, self._answer, Substitution(), LEVELS):
            for theirs, both in self._by_rule(other, self._answer, values, LEVELS):
                if self._are_compatible(mine, theirs, Substitution(both)):
                    return True
        return False

    def _by_rule(
        self, rule: ParsedClause, arguments: Sequence[Term], values: Substitution, levels: int
    ) -> Iterator[tuple[Goals, Substitution]]:
        """Yield the conditions of each way through a rule, with the helpers' rules put in."""
        if (body := _body(rule)) is None:
            return
        fresh = {each: Var(each.name) for each in variables(rule.sentence.term)}
        renamed = map_leaves([*rule.args, body], lambda x: fresh[x] if type(x) is Var else x)
        assert isinstance(renamed, list)
        values = Substitution(values)
        if all(_unify(*pair, values) for pair in zip(arguments, renamed, strict=False)):
            yield from self._unfolded([*operands(renamed[-1], ",")], values, levels)

    def _unfolded(
        self, goals: Goals, values: Substitution, levels: int
    ) -> Iterator[tuple[Goals, Substitution]]:
        self._left -= 1
        if not goals:
            yield [], values
        elif self._left > 0:
            for first, known in self._ways(goals[0], values, levels):
                for rest, final in self._unfolded(goals[1:], known, levels):
                    yield [*first, *rest], final

    def _ways(
        self, goal: Term, values: Substitution, levels: int
    ) -> Iterator[tuple[Goals, Substitution]]:
        name, arguments = parts(goal) or ("", ())
        if name in ("=", "==", "is") and len(arguments) == 2:
            values = Substitution(values)
            yield from [([], values)] if _unify(arguments[0], arguments[1], values) else []
        elif name == ";":
            for side in arguments:
                yield from self._unfolded([*operands(side, ",")], values, levels)
        elif rules := self._rules_of(goal):
            for rule in rules if levels else ():
                for inner, known in self._by_rule(rule, arguments, values, levels - 1):
                    yield [goal, *inner], known
        else:
            yield [goal], values

    def _pred(self, goal: Term) -> int:
        return self._program.own(self._module, key_of(goal) or ("true", 0))

    def _rules_of(self, goal: Term) -> list[ParsedClause]:
        clauses = self._program.definitions.get(self._pred(goal), [])
        return [each for each in clauses[:MOST_RULES] if each.neck]

    def _are_compatible(self, mine: Goals, theirs: Goals, values: Substitution) -> bool:
        for one, other in product(mine, theirs):  # a person has one age, whichever rule asks
            if key_of(one) == key_of(other) and self._pred(one):
                _align(one, other, variables(values.apply(self._answer)), values)
        mine, theirs = ([values.apply(each) for each in side] for side in (mine, theirs))
        shared = variables(values.apply(self._answer))
        only_mine = [each for each in mine if each not in theirs]
        only_theirs = [each for each in theirs if each not in mine]
        if any(self._may_rule_out(each, theirs) for each in only_mine):
            return False
        if any(self._may_rule_out(each, mine) for each in only_theirs):
            return False
        is_related = any(self._pred(each) and each in theirs for each in mine)
        for one, other in product(only_mine, only_theirs):
            meet = self._facts_meet(one, other, shared)
            if meet is False or (meet is None and self._pred(one) and key_of(one) == key_of(other)):
                return False
            is_related |= bool(meet)
        return is_related

    def _may_rule_out(self, goal: Term, others: Goals) -> bool:
        """Tell whether a test of one rule may be there to exclude the cases of the other."""
        name, arguments = parts(goal) or ("", ())
        if self._pred(goal):
            return False
        if name in ("\\+", "not"):
            denied = arguments[0]
            is_simple = self._pred(denied) and not self._rules_of(denied)
            return not is_simple or any(key_of(each) == key_of(denied) for each in others)
        if name not in ORDERS or len(arguments) != 2:
            return True
        left, right = arguments
        if isinstance(left, Number) and isinstance(right, Number):
            return not ORDERS[name](left, right)
        tests = [each for each in others if (key_of(each) or ("", 0))[0] in ORDERS]
        return any(_may_be_apart(goal, each) for each in tests)

    def _facts_meet(self, one: Term, other: Term, shared: list[Var]) -> bool | None:
        """Tell whether two goals have facts about the same answer, or None if no fact can tell."""
        common = [each for each in shared if each in variables(one) and each in variables(other)]
        if not (common and self._pred(one) and self._pred(other)):
            return None
        if self._rules_of(one) or self._rules_of(other):
            return None
        mine, theirs = (
            {repr([row[each] for each in common]) for row in self._rows(goal)}
            for goal in (one, other)
        )
        return not mine.isdisjoint(theirs) if mine and theirs else None

    def _rows(self, goal: Term) -> Iterator[Substitution]:
        """Yield the values of a goal's variables in each fact that fits it."""
        store = self._program.runtime.store
        arguments = (parts(goal) or ("", ()))[1]
        for clause in islice(store.clauses(self._pred(goal)), MOST_FACTS):
            if store.shape(clause) < Shape.OPEN:
                row = Substitution()
                pairs = zip(arguments, store.contents(clause)[0], strict=True)
                if all(_unify(*pair, row) for pair in pairs):
                    yield row


def _unify(one: Term, other: Term, values: Substitution) -> bool:
    """Bind a variable to a term. Any other two terms must be equal already."""
    one, other = values.apply(one), values.apply(other)
    for variable, value in ((other, one), (one, other)):
        if isinstance(variable, Var) and variable not in variables(value):
            values[variable] = value
            return True
    return one == other


def _align(one: Term, other: Term, shared: list[Var], values: Substitution) -> None:
    """Make two goals of one predicate the same, if they differ only in variables of their own."""
    trial = Substitution(values)
    pairs = zip((parts(one) or ("", ()))[1], (parts(other) or ("", ()))[1], strict=True)
    if all(_unify(*pair, trial) for pair in pairs):
        after = [trial.apply(each) for each in shared]
        if all(isinstance(each, Var) for each in after) and len({*after}) == len(shared):
            values.update(trial)


def _may_be_apart(one: Term, other: Term) -> bool:
    """Tell whether two comparisons bound one quantity from opposite sides, with no sure overlap."""
    for (value, order, bound), (same, opposed, limit) in product(_bounds(one), _bounds(other)):
        if variables(value) and value == same and ("<" in order) != ("<" in opposed):
            if not (isinstance(bound, Number) and isinstance(limit, Number)):
                return True
            if not (ORDERS[order](limit, bound) and ORDERS[opposed](bound, limit)):
                return True
    return False


def _bounds(test: Term) -> list[tuple[Term, str, Term]]:
    name, sides = parts(test) or ("", ())
    if len(sides) != 2:
        return []
    return [(sides[0], name, sides[1]), (sides[1], REVERSED[name], sides[0])]
