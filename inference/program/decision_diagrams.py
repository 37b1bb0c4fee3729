"""Boolean formulas as reduced, ordered binary decision diagrams, with complement edges.

A formula is a number, and two formulas are equivalent just when their numbers are equal. 0 is true,
and `formula ^ 1` is the negation. A newer variable stands above the older ones, so adding one more
test to a formula takes a single step.
"""

TRUE, FALSE = 0, 1
MOST_LEVELS = 200  # of one diagram, which bounds the recursion
MOST_STEPS = 500  # of one conjunction


class TooLarge(Exception):
    """A formula would be too large to keep exactly."""


class Diagrams:
    """A set of formulas that share their nodes."""

    def __init__(self) -> None:
        self._nodes = [(0, TRUE, TRUE)]  # a variable, and the formulas if it is true and if false
        self._levels = [0]
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._conjunctions: dict[tuple[int, int], int] = {}
        self._variables = 0
        self.steps = 0  # of the latest conjunction

    def __len__(self) -> int:
        return len(self._nodes) + len(self._conjunctions)

    def new_variable(self) -> int:
        """Return the formula of a new variable. They are numbered from 1."""
        self._variables += 1
        return self._node(self._variables, TRUE, FALSE)

    def levels(self, formula: int) -> int:
        return self._levels[formula >> 1]

    def both(self, first: int, second: int) -> int:
        """Return the conjunction of two formulas. Raises TooLarge."""
        self.steps = 0
        result = self._both(first, second)
        if self.levels(result) > MOST_LEVELS:
            raise TooLarge
        return result

    def variables(self, formula: int, seen: set[int]) -> list[int]:
        """Return the variables that a formula depends on, but for the nodes `seen` before."""
        pending, found = [formula >> 1], []
        while pending:
            if (node := pending.pop()) and node not in seen:
                seen.add(node)
                variable, high, low = self._nodes[node]
                found.append(variable)
                pending += high >> 1, low >> 1
        return found

    def _both(self, first: int, second: int) -> int:
        if first > second:
            first, second = second, first
        if first in (TRUE, second):
            return second
        if first in (FALSE, second ^ 1):
            return FALSE
        result = self._conjunctions.get((first, second))
        if result is None:
            self.steps += 1
            if self.steps > MOST_STEPS:
                raise TooLarge
            top = max(self._nodes[first >> 1][0], self._nodes[second >> 1][0])
            (high, low), (other_high, other_low) = self._cases(first, top), self._cases(second, top)
            result = self._node(top, self._both(high, other_high), self._both(low, other_low))
            self._conjunctions[first, second] = result
        return result

    def _cases(self, formula: int, top: int) -> tuple[int, int]:
        variable, high, low = self._nodes[formula >> 1]
        return (high ^ formula & 1, low ^ formula & 1) if variable == top else (formula, formula)

    def _node(self, variable: int, high: int, low: int) -> int:
        if high == low:
            return high
        negated = high & 1
        node = variable, high ^ negated, low ^ negated
        number = self._numbers.get(node)
        if number is None:
            number = self._numbers[node] = len(self._nodes)
            self._nodes.append(node)
            self._levels.append(1 + max(self.levels(high), self.levels(low)))
        return number << 1 | negated
