"""Call predicates that are written in Python.

The function gets the arguments as terms. It returns whether it succeeds, or a row to unify with the
arguments, or a list or an iterator of rows. None in a row leaves that argument alone.
"""

from collections.abc import Callable, Iterator
from typing import Any

import cython

from kb.terms import Var

if not cython.compiled:
    from inference.kernel.area import argument, is_compound, new_list, push
    from inference.kernel.constants.layout import Boot, Pred, Resume
    from inference.kernel.database import Database
    from inference.kernel.machine import (
        Machine,
        attach,
        attached,
        call_arg,
        is_poll_due,
        poll_soon,
        pop_choice,
        push_choice,
        unify,
    )
    from inference.kernel.terms.conversion import decode_with, encode
    from inference.kernel.terms.traversal import is_huge_unshared

WORDS_PER_PART = 32  # what Python may need to spell out one part of a term


class Foreign:
    """A builtin that calls a Python function, which may need `finite` terms."""

    def __init__(
        self,
        function: Callable[..., Any],
        arity: int,
        finite: bool,
        fast_path: Callable[[Machine], int] | None = None,
        convert: Callable[[Any], Any] | None = None,
        counts_calls: bool = False,
    ) -> None:
        self.function: Any = function
        self.arity: int = arity
        self.finite: bool = finite
        self.counts_calls: bool = counts_calls  # it may matter to it how often it is called
        self.convert: Any = convert  # for the dates and rationals in its arguments
        self.fast_path: Any = fast_path  # for the commonest modes; negative if it does not apply


class RemainingRows:
    """The rows that a call has yet to try. `left` counts them, and is negative if unknown."""

    def __init__(self, rows: Iterator[Any], left: int, arity: int, variables: list[Var]) -> None:
        self.rows: Iterator[Any] = rows
        self.left: int = left
        self.arity: int = arity
        self.variables: list[Var] = variables


def call_builtin(m: Machine, db: Database, pred: int) -> int:
    """Call a builtin on the registers, and return the address at which to go on."""
    m.next = Boot.SUCCEED
    builtin: Any = db.builtins[db.cells[pred + Pred.TARGET]]
    holds: bool = call_foreign(builtin, m) if type(builtin) is Foreign else builtin(m)
    return m.next if holds else Boot.BACKTRACK


def call_foreign(foreign: Foreign, m: Machine) -> bool:
    if foreign.fast_path is not None:
        outcome: int = foreign.fast_path(m)
        if outcome >= 0:
            return outcome != 0
    m.db.pass_on_printed()
    if is_poll_due(m):
        poll_soon(m)
    m.observed += foreign.counts_calls
    variables: dict[int, Var] = {}
    arguments = []
    for number in range(foreign.arity):
        term = call_arg(m, number)
        if is_compound(term) and is_huge_unshared(m, term, m.budget // WORDS_PER_PART):
            raise MemoryError
        arguments.append(decode_with(m.db, m, term, variables, foreign.finite, foreign.convert))
    result = foreign.function(*arguments)
    if result is True or result is False or result is None:
        return result is True
    left: int = len(result) if type(result) is list else -1
    if left == 0:
        return False
    if left == 1 or type(result) is tuple:
        cells = {}
        for cell, variable in variables.items():
            cells[variable] = cell
        return _unify_row(m, result[0] if left == 1 else result, foreign.arity, cells)
    # The collector may move the variables, so the choice point keeps them in a list.
    start = m.work.top
    for cell in variables:
        push(m.work, cell)
    m.stack[foreign.arity] = new_list(m, m.work, start)
    push_choice(m, Resume.NEXT_SOLUTION, foreign.arity + 1)
    attach(m, RemainingRows(iter(result), left, foreign.arity, list(variables.values())))
    return next_solution(m)


def next_solution(m: Machine) -> bool:
    solutions: RemainingRows = attached(m)
    m.db.pass_on_printed()
    if is_poll_due(m):
        poll_soon(m)
    row = next(solutions.rows, None)
    solutions.left -= 1
    if row is None or solutions.left == 0:
        m.attachments.pop()
        pop_choice(m)
    if row is None:
        return False
    cells = {}
    rest = call_arg(m, solutions.arity)
    for variable in solutions.variables:
        cells[variable] = argument(m, rest, 0)
        rest = argument(m, rest, 1)
    return _unify_row(m, row, solutions.arity, cells)


def _unify_row(m: Machine, row: Any, arity: int, cells: dict[Var, int]) -> bool:
    if not isinstance(row, (tuple, list)) or len(row) != arity:
        raise TypeError(f"a row of this predicate is a tuple of {arity} values, not {row!r:.60}")
    for number in range(arity):
        value = row[number]
        if value is not None and not unify(m, m.stack[number], encode(m.db, m, value, cells)):
            return False
    return True
