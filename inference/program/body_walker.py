"""The one walker over a body: it finds every call, with its polarity.

It looks through control constructs, grammar bodies, lambdas and the goal arguments of
meta-predicates. `call_graph` links the calls to predicates.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kb.clauses import Key, key_of, operands
from kb.terms import LIST_CELL, Compound, Term, Var, subterms

GRAMMAR = -1  # in place of a count of extra arguments
CONSTRUCTS = frozenset(("->", "*->", ";", "|", ":", ">>", "^", "/", "{}"))
NEGATIONS = (("\\+", 1), ("not", 1), ("tnot", 1))
# Meta-predicates that only run their goal, so nobody would say that a call goes through them
PLAIN_CALLERS = ("call", "once", "ignore", "catch", "phrase", "^")
# Gives the `meta_predicate` marks of the predicate that a name means in a module
Marks = Callable[[str, Key], Sequence[Term]]


class Disjunct(NamedTuple):
    """One side of a disjunction, which may itself lie in a branch."""

    disjunction: int
    side: int
    outer: "Disjunct | None"


class GoalPosition(NamedTuple):
    """Where a goal stands in a body.

    It is `monotone` if more answers to it can only give the body more answers. That rules out a
    negation, a condition, and any meta-predicate but `call`.
    """

    module: str
    branch: Disjunct | None = None
    enclosed: int = 0  # identifies the argument of a meta-predicate that it is in
    monotone: bool = True
    negated: bool = False
    through: str = ""  # the innermost meta-predicate worth naming, such as findall


Pending = tuple[Term, int, GoalPosition]  # a goal, and how many more arguments it gets


class Call(NamedTuple):
    """One goal of a body, with the fields of its `GoalPosition`.

    The arity in `key` includes the arguments that a caller such as `maplist` adds. Something that
    may bind variables but names no predicate, such as a grammar's terminals, is recorded as a call
    of `true`. So is a goal that is not known until it runs, which has `is_unknown` set.
    """

    term: Compound | str
    key: Key
    args: tuple[Term, ...]
    is_unknown: bool
    module: str
    branch: Disjunct | None
    enclosed: int
    monotone: bool
    negated: bool
    through: str

    @property
    def all_args(self) -> tuple[Term, ...]:
        """The arguments as written, and a new variable for each that a caller adds."""
        return *self.args, *(Var() for _ in range(self.key[1] - len(self.args)))

    def encloses(self, other: "Call") -> bool:
        return bool(other.enclosed) and any(part is other.term for part in subterms(self.term))

    def excludes(self, other: "Call") -> bool:
        """Tell whether two calls lie on opposite sides of a disjunction, so no proof has both."""
        sides, others = _sides(self.branch), _sides(other.branch)
        return any(others.get(disjunction, side) != side for disjunction, side in sides.items())


def _sides(branch: Disjunct | None) -> dict[int, int]:
    found = {}
    while branch:
        found[branch.disjunction], branch = branch.side, branch.outer
    return found


def calls_in(body: Term, module: str, marks: Marks, extra: int = 0) -> list[Call]:
    """Return the calls of a body from left to right, each before those in its arguments.

    The body gets `extra` more arguments, or is that of a `GRAMMAR` rule.
    """
    found: list[Call] = []
    pending: list[Pending] = [(body, extra, GoalPosition(module))]
    while pending:
        term, extra, at = pending.pop()
        if extra == GRAMMAR and (isinstance(term, list) or key_of(term) == (LIST_CELL, 2)):
            found.append(_stand_in(term, at))
            continue
        if isinstance(term, Compound):
            name, args = term.functor, term.args
        elif isinstance(term, str):
            name, args = term, ()
        else:
            found += [_stand_in(term, at, is_unknown=True)] if isinstance(term, Var) else []
            continue
        if name == "," and len(args) == 2 and extra <= 0:
            pending += (args[1], extra, at), (args[0], extra, at)
        elif name in CONSTRUCTS and (inner := _open(term, extra, at, found)) is not None:
            pending += reversed(inner)
        else:
            added = extra if extra != GRAMMAR else 0 if name in ("!", "\\+") else 2
            call = tuple.__new__(Call, (term, (name, len(args) + added), args, False, *at))
            found.append(call)
            if args and (wanted := marks(at.module, call.key)):
                pending += reversed(_goal_arguments(call, wanted, extra, at))
    return found


def _open(term: Term, extra: int, at: GoalPosition, found: list[Call]) -> list[Pending] | None:
    """Return the goals inside a control construct or a lambda, or None if the term is a call."""
    match term:
        case Compound("->" | "*->", (condition, then)) if extra <= 0:
            tested = GoalPosition(at.module, at.branch, at.enclosed, False, at.negated, at.through)
            return [(condition, extra, tested), (then, extra, at)]
        case Compound(";" | "|", (left, right)) if extra <= 0:
            return [
                (goal, extra, GoalPosition(at.module, Disjunct(id(term), side, at.branch), *at[2:]))
                for side, goal in enumerate((left, right))
            ]
        case Compound(":", (str(module), goal)):
            return [(goal, extra, at._replace(module=module))]
        case Compound(":", (_, _)):
            found.append(_stand_in(term, at, is_unknown=True))
            return []
        case Compound(">>" | "^" | "/" as name, (parameters, goal)) if at.enclosed and extra >= 0:
            left_over = _arguments_for_lambda_body(name, parameters, extra)
            found.append(_stand_in(parameters, at, is_unknown=left_over is None))
            return [(goal, left_over or 0, at)]
        case "{}" | Compound("{}", _) if extra == GRAMMAR:
            return [(goal, 0, at) for goal in term.args] if isinstance(term, Compound) else []
    return None


def _goal_arguments(
    call: Call, marks: Sequence[Term], extra: int, at: GoalPosition
) -> list[Pending]:
    """Return the arguments of a meta-predicate that are goals."""
    name, args, inner = call.key[0], call.args, list[Pending]()
    for argument, mark in zip(args, marks, strict=False):
        if name == "apply" and mark == "//":  # which there means any number of arguments
            listed = args[1] if args[1:] else None
            goal, more = (argument, len(listed)) if isinstance(listed, list) else (Var(), 0)
            inner.append((goal, more, _inside(call, argument, at)))
        elif mark == "//" or (name == "\\+" and extra == GRAMMAR):
            inner.append((argument, GRAMMAR, _inside(call, argument, at)))
        elif mark == "^" or isinstance(mark, int):
            more = mark if isinstance(mark, int) else 0
            inner.append((argument, more, _inside(call, argument, at)))
    return inner


def _inside(call: Call, argument: Term, at: GoalPosition) -> GoalPosition:
    """Return the position of a goal that is an argument of a meta-predicate."""
    name, is_negation = call.key[0], call.key in NEGATIONS
    is_monotone = at.monotone and name == "call"
    through = at.through if is_negation or name in PLAIN_CALLERS else name
    return GoalPosition(
        at.module, at.branch, id(argument), is_monotone, at.negated or is_negation, through
    )


def _stand_in(term: Term, at: GoalPosition, *, is_unknown: bool = False) -> Call:
    return Call(Compound("true", (term,)), ("true", 0), (), is_unknown, *at)


def _arguments_for_lambda_body(operator: str, parameters: Term, extra: int) -> int | None:
    """Return how many of the `extra` arguments a lambda passes on to its body.

    Return None if its parameters are not a list, so that the number is unknown.
    """
    if operator != ">>":
        return max(0, extra - (operator == "^"))
    listed = operands(parameters, "/")[-1]
    return max(0, extra - len(listed)) if isinstance(listed, list) else None
