"""Clauses laid out as `listing/1` and `portray_clause/1` show them."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import islice

from kb.numerals import write_standard
from kb.operators import ARGUMENT_PRIORITY, INFIX, MAX_PRIORITY, NO_USES, POSTFIX, PREFIX, Operators
from kb.terms import LIST_CELL, Compound, Number, Term, Var, split_list, subterms
from kb.writer import letter_names, with_full_stop, write_term

EXACT_DECIMALS = ":- set_prolog_flag(decimals, exact).\n"  # goes above what `write_exact` spells
INDENT = 4  # columns
MARGIN = 78  # a goal that passes this column, its spaces not counted, gets a line for each argument
DEEPEST_COLUMN = 200  # whatever starts further right stays on one line, which bounds the recursion
BRANCHES = {";": 1100, "->": 1050, "*->": 1050}
# The arguments that are goals, by name and arity.
GOAL_ARGUMENTS = {
    **{(name, 1): (0,) for name in ("call", "ignore", "not", "once", "time")},
    **{(name, 2): (0, 1) for name in ("call_cleanup", "forall", "foreach")},
    **{(name, 3): (1,) for name in ("aggregate_all", "bagof", "findall", "setof")},
    ("catch", 3): (0, 2),
    ("findall", 4): (1,),
    ("setup_call_cleanup", 3): (0, 1, 2),
}


def portray_clause(
    clause: Term,
    operators: Operators | None = None,
    *,
    names: Mapping[Var, str] | None = None,
    numeral: Callable[[Number], str] = write_standard,
) -> str:
    """Return `clause` with a goal to a line, a full stop and a newline.

    Its variables are named A, B, C and `_`, except as `names` says.
    """
    names = names or {}
    names = {**letter_names(clause, names.values()), **names}
    return with_full_stop(_Layout(operators or Operators(), names, numeral).clause(clause)) + "\n"


def has_rationals(clauses: Iterable[Term]) -> bool:
    return any(isinstance(part, Fraction) for clause in clauses for part in subterms(clause))


def _parts(term: Term, name: str, arity: int) -> tuple[Term, ...]:
    """Return the arguments of `term` if it is `name/arity`, and nothing otherwise."""
    matches = isinstance(term, Compound) and term.functor == name and len(term.args) == arity
    return term.args if matches and isinstance(term, Compound) else ()


def _branch(term: Term) -> Compound | None:
    if isinstance(term, Compound) and term.functor in BRANCHES and len(term.args) == 2:
        return term
    return None


def _is_special(term: Term) -> bool:
    """Say whether `term` is written in some other way than `name(arguments)`."""
    return bool(_parts(term, "{}", 1) or _parts(term, "$VAR", 1))


def _newline(column: int) -> str:
    return "\n" + " " * column


class _Layout:
    """Lays out the terms of one clause on lines.

    Each method returns the text for a term whose first character stands at `column`.
    """

    def __init__(
        self, operators: Operators, names: Mapping[Var, str], numeral: Callable[[Number], str]
    ) -> None:
        self.numeral = numeral
        self.operators = operators
        self.names = names

    def clause(self, clause: Term) -> str:
        for neck in (":-", "-->", "=>"):
            if parts := _parts(clause, neck, 2):
                head = self.line(parts[0], MAX_PRIORITY - 1)
                if neck == ":-" and parts[1] == "true":
                    return head
                return f"{head} {neck}{_newline(INDENT)}{self.body(parts[1], INDENT)}"
        if (parts := _parts(clause, "==>", 2)) and self.priority(clause) == MAX_PRIORITY:
            return f"{self.body(parts[0], 0)} ==>{_newline(INDENT)}{self.body(parts[1], INDENT)}"
        for neck in (":-", "?-"):
            if parts := _parts(clause, neck, 1):
                return f"{neck} {self.body(parts[0], len(neck) + 1)}"
        if self.is_control(clause) or _parts(clause, "\\+", 1) or _parts(clause, "{}", 1):
            return self.body(clause, 0)
        return self.line(clause, MAX_PRIORITY)

    def line(self, term: Term, priority: int = ARGUMENT_PRIORITY, spacing: bool = True) -> str:
        return write_term(
            term,
            self.operators,
            quoted=True,
            numbervars=True,
            spacing=spacing,
            priority=priority,
            names=self.names,
            unicode_escapes=True,
            numeral=self.numeral,
        )

    def body(self, body: Term, column: int) -> str:
        goals, pending = [], [body]
        while pending:
            goal = pending.pop()
            if parts := _parts(goal, ",", 2):
                pending += reversed(parts)
            else:
                goals.append(self.goal(goal, column))
        return f",{_newline(column)}".join(goals)

    def goal(self, goal: Term, column: int) -> str:
        if isinstance(goal, str) and goal in self.operators.uses:
            return f"({self.line(goal)})"
        if column > DEEPEST_COLUMN or not isinstance(goal, Compound):
            return self.data(goal, column)
        if _branch(goal):
            return f"(   {self.branches(goal, column, MAX_PRIORITY)}{_newline(column)})"
        if _parts(goal, ",", 2):
            return f"( {self.body(goal, column + 2)}{_newline(column)})"
        if parts := _parts(goal, "\\+", 1):
            if self.priority(parts[0]) > self.priority(goal) and not self.is_control(parts[0]):
                return f"\\+ ({self.line(parts[0], MAX_PRIORITY)})"
            return f"\\+ {self.goal(parts[0], column + 3)}"
        if parts := _parts(goal, "{}", 1):
            return f"{{ {self.body(parts[0], column + 2)}{_newline(column)}}}"
        called = GOAL_ARGUMENTS.get((goal.functor, len(goal.args)), ())
        if any(self.is_control(goal.args[index]) for index in called):
            return self.arguments(goal, column, called)
        return self.data(goal, column)

    def branches(self, term: Term, column: int, priority: int) -> str:
        """Lay out a disjunction or an if-then-else between its brackets."""
        pieces = []
        while (branch := _branch(term)) and BRANCHES[branch.functor] <= priority:
            priority = BRANCHES[branch.functor]
            left, term = branch.args
            pieces += [self.branches(left, column, priority - 1), _newline(column)]
            pieces.append(branch.functor.ljust(INDENT))
        return "".join(pieces) + self.body(term, column + INDENT)

    def data(self, term: Term, column: int) -> str:
        if column > DEEPEST_COLUMN or self.priority(term) or self.fits(term, column):
            return self.line(term)
        if (isinstance(term, list) and term) or _parts(term, LIST_CELL, 2):
            items, tail = split_list(term)
            text = f",{_newline(column + 2)}".join(self.data(item, column + 2) for item in items)
            rest = "" if tail == [] else f"{_newline(column)}| {self.data(tail, column + 2)}"
            return f"[ {text}{rest}{_newline(column)}]"
        if isinstance(term, Compound) and term.args and not _is_special(term):
            return self.arguments(term, column, ())
        return self.line(term)

    def fits(self, term: Term, column: int) -> bool:
        """Say whether `term` ends within the margin, without writing one that is huge."""
        if any(True for _ in islice(subterms(term), MARGIN, MARGIN + 1)):
            return False
        return column + len(self.line(term, spacing=False)) <= MARGIN

    def arguments(self, term: Compound, column: int, called: tuple[int, ...]) -> str:
        name = self.line(term.functor)
        column += len(name) + 1
        arguments = (
            (self.goal if index in called else self.data)(argument, column)
            for index, argument in enumerate(term.args)
        )
        return f"{name}({f',{_newline(column)}'.join(arguments)})"

    def priority(self, term: Term) -> int:
        if not isinstance(term, Compound) or len(term.args) not in (1, 2):
            return 0
        uses = self.operators.uses.get(term.functor, NO_USES)
        operator = uses[INFIX] if len(term.args) == 2 else uses[PREFIX] or uses[POSTFIX]
        return operator.priority if operator else 0

    @staticmethod
    def is_control(term: Term) -> bool:
        return bool(_branch(term) or _parts(term, ",", 2))
