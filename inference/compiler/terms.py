"""Compile the matching and building of terms, and arithmetic expressions."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from inference.compiler.intermediate_code import Instruction
from inference.kernel.constants.cells import Atom, Tag
from inference.kernel.constants.instructions import Op
from inference.kernel.store_access import Store
from kb.terms import LIST_CELL, Compound, Term, Var, subterms, variables

# A term with more parts is copied from the store whole. That bounds the recursion here, and keeps
# what one term adds to the heap within the heap's margin.
LARGE_TERM = 100
MATCHED_GROUND = 12  # parts up to which a ground term is matched by instructions
BUILT_GROUND = 4  # and built by them
UNCHECKED_CELLS = 600  # that a clause may add to the heap before it asks for more
SMALL_INTEGERS = range(-(1 << 60), 1 << 60)


class ClauseState:
    """What is known at a point in a clause, such as the variables `seen` so far."""

    def __init__(self, seen: set[Var], passed: dict[int, Var], may_wake: bool = False) -> None:
        self.seen = seen
        self.passed = passed  # argument registers not yet overwritten
        self.may_wake = may_wake  # a variable may have been bound since woken goals last ran

    def copy(self) -> "ClauseState":
        return ClauseState(set(self.seen), dict(self.passed), self.may_wake)


def _measure(term: Term) -> tuple[int, bool]:
    """Return how many parts a term has, up to just past LARGE_TERM, and if it is ground."""
    if isinstance(term, list) and len(term) > LARGE_TERM:
        return len(term), False
    found = list(islice(subterms(term), LARGE_TERM + 1))
    return len(found), not any(isinstance(part, Var) for part in found)


def _split(term: Compound | list[Term]) -> tuple[str, Sequence[Term]]:
    return (LIST_CELL, (term[0], term[1:])) if isinstance(term, list) else (term.functor, term.args)


class TermCompiler:
    """Emits instructions for terms.

    Each variable has a register of its own. `fixed` ties some registers to the machine's.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.code: list[Instruction] = []
        self.state = ClauseState(set(), {})
        self.fixed: dict[int, int] = {}
        self.count = 0
        self.generation = 0  # of the clause, which decides whether its floats may be decimals
        self._registers: dict[Var, int] = {}
        self._cells = 0

    def emit(self, op: int, *operands: Any) -> None:
        self.code.append(Instruction(op, list(operands)))

    def temporary(self) -> int:
        self.count += 1
        return self.count - 1

    def machine_register(self, number: int) -> int:
        if number not in self.fixed:
            self.fixed[number] = self.temporary()
        return self.fixed[number]

    def register(self, variable: Var) -> int:
        """Return a variable's register, which from now on counts as holding it."""
        self.state.seen.add(variable)
        if variable not in self._registers:
            self._registers[variable] = self.temporary()
        return self._registers[variable]

    def is_new(self, term: Term) -> bool:
        return isinstance(term, Var) and term not in self.state.seen

    def constant(self, term: Term) -> int:
        """Return the cell of a term that fits in one, or 0."""
        if isinstance(term, str):
            return self.store.db.atom(term)
        if isinstance(term, int) and term in SMALL_INTEGERS:
            return term << 3 | Tag.INT
        return Atom.NIL if isinstance(term, list) and not term else 0

    def reserve(self, size: int) -> None:
        self._cells += 3 * size
        if self._cells > UNCHECKED_CELLS:
            self.emit(Op.RESERVE)

    def get(self, term: Term, source: int) -> None:
        """Unify a register with a term."""
        if isinstance(term, Compound | list):
            size = _measure(term)[0]
            if size > LARGE_TERM:
                self._get_value(source, self.put(term))
                return
            self.reserve(size)
        self._get(term, source)

    def _get_value(self, source: int, other: int) -> None:
        self.emit(Op.GET_VALUE, source, other)
        self.state.may_wake = True

    def _get(self, term: Term, source: int) -> None:
        if isinstance(term, Var):
            if self.is_new(term):
                self.emit(Op.MOVE, self.register(term), source)
            else:
                self._get_value(source, self.register(term))
            return
        self.state.may_wake = True
        if cell := self.constant(term):
            self.emit(Op.GET_CONSTANT, source, cell)
        elif isinstance(term, Compound | list) and not self._is_copied(term, MATCHED_GROUND):
            self._get_compound(*_split(term), source)
        else:
            self._get_value(source, self._put(term, self.temporary()))

    @staticmethod
    def _is_copied(term: Term, most: int) -> bool:
        """Tell whether a term is ground and large enough to be copied from the store whole."""
        size, ground = _measure(term)
        return ground and size > most

    def _get_compound(self, name: str, arguments: Sequence[Term], source: int) -> None:
        steps: list[tuple[int, int]] = []
        nested: list[tuple[Term, int]] = []
        for argument in arguments:
            if cell := self.constant(argument):
                steps.append((Op.UNIFY_CONSTANT, cell))
            elif isinstance(argument, Var):
                op = Op.UNIFY_VARIABLE if self.is_new(argument) else Op.UNIFY_VALUE
                steps.append((op, self.register(argument)))
            else:
                steps.append((Op.UNIFY_VARIABLE, self.temporary()))
                nested.append((argument, steps[-1][1]))
        if name != LIST_CELL or len(steps) != 2:
            self.emit(Op.GET_STRUCTURE, source, self.store.functor(name, len(steps)))
        elif steps[1][0] == Op.UNIFY_VARIABLE and steps[0][0] != Op.UNIFY_CONSTANT:
            op = Op.GET_PAIR if steps[0][0] == Op.UNIFY_VARIABLE else Op.GET_TAIL
            self.emit(op, source, steps[0][1], steps[1][1])
            steps = []
        else:
            self.emit(Op.GET_LIST, source)
        for step in steps:
            self.emit(*step)
        for argument, register in nested:
            self._get(argument, register)

    def put(self, term: Term, target: int | None = None) -> int:
        """Return a register that holds a term: `target`, if one is given."""
        if isinstance(term, Var) and not self.is_new(term):
            if target is None:
                return self.register(term)
            self.emit(Op.MOVE, target, self.register(term))
            return target
        size = _measure(term)[0] if isinstance(term, Compound | list) else 1
        if size > LARGE_TERM:
            return self._put_large(term, self.temporary() if target is None else target)
        self.reserve(size)
        if isinstance(term, Var):
            register = self.register(term)
            self.emit(Op.PUT_VARIABLE, register, register if target is None else target)
            return register if target is None else target
        return self._put(term, self.temporary() if target is None else target)

    def _put(self, term: Term, target: int) -> int:
        if cell := self.constant(term):
            self.emit(Op.PUT_CONSTANT, target, cell)
        elif isinstance(term, Compound | list) and not self._is_copied(term, BUILT_GROUND):
            self._put_compound(*_split(term), target)
        else:
            self.emit(Op.PUT_TERM, target, term, self.generation)
        return target

    def _put_compound(self, name: str, arguments: Sequence[Term], target: int) -> None:
        built = {
            number: self._put(argument, self.temporary())
            for number, argument in reversed(list(enumerate(arguments)))
            if not isinstance(argument, Var) and not self.constant(argument)
        }
        steps: list[tuple[int, int]] = []
        for number, argument in enumerate(arguments):
            if isinstance(argument, Var):
                op = Op.UNIFY_VARIABLE if self.is_new(argument) else Op.UNIFY_VALUE
                steps.append((op, self.register(argument)))
            elif number in built:
                steps.append((Op.UNIFY_VALUE, built[number]))
            else:
                steps.append((Op.UNIFY_CONSTANT, self.constant(argument)))
        if name != LIST_CELL or len(steps) != 2:
            self.emit(Op.PUT_STRUCTURE, target, self.store.functor(name, len(steps)))
        elif steps[0][0] == steps[1][0] == Op.UNIFY_VALUE:
            self.emit(Op.PUT_PAIR, target, steps[0][1], steps[1][1])
            return
        else:
            self.emit(Op.PUT_LIST, target)
        for step in steps:
            self.emit(*step)

    def _put_large(self, term: Term, target: int) -> int:
        """Copy a term from the store beside its variables, and unify those with the clause's."""
        copy, whole = self.temporary(), Var()
        inside = variables(term)
        self.emit(Op.PUT_TERM, copy, Compound("-", (term, *inside)), self.generation)
        self._get_compound("-", (whole, *inside), copy)
        self.emit(Op.MOVE, target, self.register(whole))
        return target

    def operand(self, expression: Term) -> int:
        """Return a register with an expression's value, or with an expression still to evaluate."""
        return (
            self._calculate(expression, None)
            if self._is_binary(expression)
            else self.put(expression)
        )

    def evaluate(self, expression: Term, target: int) -> None:
        if self._is_binary(expression):
            self._calculate(expression, target)
        elif isinstance(expression, int | float):
            self.put(expression, target)
        else:
            self.emit(Op.EVALUATE, target, self.put(expression))

    @staticmethod
    def _is_binary(term: Term) -> bool:
        return (
            isinstance(term, Compound)
            and len(term.args) == 2
            and term.functor != LIST_CELL
            and _measure(term)[0] <= LARGE_TERM
        )

    def _calculate(self, expression: Term, target: int | None) -> int:
        assert isinstance(expression, Compound)
        name, (left, right) = expression.functor, expression.args
        target = self.temporary() if target is None else target
        first = self.operand(left)
        if name in ("+", "-") and isinstance(right, int) and abs(right) in SMALL_INTEGERS:
            self.emit(
                Op.ADD_CONSTANT, target, first, self.constant(right if name == "+" else -right)
            )
        elif name in ("+", "-"):
            self.emit(Op.ADD if name == "+" else Op.SUBTRACT, target, first, self.operand(right))
        else:
            self.emit(Op.APPLY, target, first, self.operand(right), self.store.functor(name, 2))
        return target
