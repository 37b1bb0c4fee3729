"""Compile guards: the tests that only look at their arguments, and so need no choice point."""

from inference.compiler.intermediate_code import LABEL
from inference.compiler.terms import TermCompiler
from inference.kernel.constants.cells import Atom, Order, Tag
from inference.kernel.constants.instructions import Op
from inference.kernel.store_access import Store
from kb.clauses import operands, parts
from kb.terms import Compound, Term

BELOW, SAME, ABOVE, UNORDERED = Order.BELOW, Order.SAME, Order.ABOVE, Order.UNORDERED
ANY_ORDER = BELOW | SAME | ABOVE | UNORDERED
COMPARISONS = {
    "<": BELOW,
    "=<": BELOW | SAME,
    "=:=": SAME,
    ">=": ABOVE | SAME,
    ">": ABOVE,
    "=\\=": ANY_ORDER & ~SAME,
}
ORDERS = {
    "@<": BELOW,
    "@=<": BELOW | SAME,
    "==": SAME,
    "@>=": ABOVE | SAME,
    "@>": ABOVE,
    "\\==": ANY_ORDER & ~SAME,
}
# The kinds that TYPE tells apart: a bit for each tag, then each kind of box, then the empty list.
FLOAT, BIG, RATIONAL, STRING, NIL = (1 << bit for bit in range(8, 13))
ANY_KIND = 2 * NIL - 1
COMPOUND = 1 << Tag.STRUCT | 1 << Tag.LIST
INTEGER = 1 << Tag.INT | BIG
NUMBER = INTEGER | RATIONAL | FLOAT
TYPES = {
    "var": 1 << Tag.REF,
    "nonvar": ANY_KIND & ~(1 << Tag.REF),
    "atom": 1 << Tag.ATOM,
    "number": NUMBER,
    "atomic": NUMBER | 1 << Tag.ATOM | STRING | NIL,
    "compound": COMPOUND,
    "callable": COMPOUND | 1 << Tag.ATOM,
    "integer": INTEGER,
    "float": FLOAT,
}
# A program may define these itself, so only the library has them compiled in place.
LIBRARY_TYPES = {"string": STRING, "rational": INTEGER | RATIONAL}
MAX_TESTS = 40  # in one condition


class GuardCompiler(TermCompiler):
    """Compiles comparisons and type tests, which jump to a label when they fail."""

    def __init__(self, store: Store, library: bool) -> None:
        super().__init__(store)
        self._types = TYPES | LIBRARY_TYPES if library else TYPES
        self._labels = 0

    def label(self) -> int:
        self._labels += 1
        return self._labels

    def wake(self) -> None:
        """Have woken goals run here, if a variable may have been bound since they last did."""
        if self.state.may_wake:
            self.emit(Op.WAKE)
            self.state.may_wake = False

    def is_simple_test(self, goal: Term) -> bool:
        name, arguments = parts(goal) or ("", ())
        if len(arguments) == 2:
            return name in COMPARISONS or name in ORDERS or name == "\\="
        return len(arguments) == 1 and name in self._types

    def is_test(self, goal: Term) -> bool:
        """Tell whether a goal is made only of simple tests, with `,`, `;` and `\\+`."""
        pending = [goal]
        for _ in range(MAX_TESTS):
            match pending.pop():
                case Compound("," | ";", (left, right)):
                    pending += left, right
                case Compound("\\+", (negated,)):
                    pending.append(negated)
                case other if not self.is_simple_test(other):
                    return False
            if not pending:
                return True
        return False

    def test(self, goal: Term, otherwise: int, holds: bool = True) -> None:
        """Emit a test that jumps to `otherwise` unless its outcome equals `holds`."""
        assert isinstance(goal, Compound)
        self.wake()
        if goal.functor == "\\+":
            self.test(goal.args[0], otherwise, not holds)
        elif goal.functor == ("," if holds else ";"):
            for part in operands(goal, goal.functor):
                self.test(part, otherwise, holds)
        elif goal.functor in (",", ";"):
            decided = self.label()
            seen = set(self.state.seen)  # a variable first met in a test stays unbound
            self.test(goal.args[0], decided, not holds)
            self.test(goal.args[1], otherwise, holds)
            self.emit(LABEL, decided)
            self.state.seen = seen
        else:
            self._simple_test(goal, otherwise, holds)

    def _simple_test(self, goal: Compound, otherwise: int, holds: bool) -> None:
        name, left, right = goal.functor, goal.args[0], goal.args[-1]
        if name in self._types:
            kinds = self._types[name]
            self.emit(Op.TYPE, self.put(left), kinds if holds else ANY_KIND & ~kinds, otherwise)
            return
        orders = COMPARISONS.get(name) or ORDERS.get(name, SAME)
        orders = orders if holds else ANY_ORDER & ~orders
        if name == "\\=":
            outcome = self.temporary()
            self.emit(Op.UNIFIABLE, outcome, self.put(left), self.put(right))
            self.emit(Op.EXPECT, outcome, Atom.FALSE, orders, otherwise)
        elif name in COMPARISONS and isinstance(right, int) and self.constant(right):
            self.emit(
                Op.COMPARE_CONSTANT, self.operand(left), self.constant(right), orders, otherwise
            )
        elif name in COMPARISONS:
            self.emit(Op.COMPARE, self.operand(left), self.operand(right), orders, otherwise)
        elif name in ("==", "\\==") and self.constant(right):
            self.emit(Op.EXPECT, self.put(left), self.constant(right), orders, otherwise)
        else:
            self.emit(Op.ORDER, self.put(left), self.put(right), orders, otherwise)
