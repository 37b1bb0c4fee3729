"""The operator table, which the reader and the writer share."""

from collections.abc import Iterator
from typing import NamedTuple

from kb.errors import HornbookError

MAX_PRIORITY = 1200
ARGUMENT_PRIORITY = 999
PREFIX, INFIX, POSTFIX = range(3)
POSITIONS = {
    **dict.fromkeys(("fy", "fx"), PREFIX),
    **dict.fromkeys(("xfx", "xfy", "yfx"), INFIX),
    **dict.fromkeys(("yf", "xf"), POSTFIX),
}
STANDARD = (
    (1200, "xfx", ":- --> =>"),
    (1200, "fx", ":- ?-"),
    (1150, "fx", "discontiguous dynamic initialization meta_predicate module_transparent"),
    (1150, "fx", "multifile public table thread_initialization thread_local volatile"),
    (1105, "xfy", "|"),
    (1100, "xfy", ";"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (900, "fy", "\\+"),
    (800, "xfx", ":="),
    (700, "xfx", "< = =.. =@= \\=@= =:= =< == =\\= > >= @< @=< @> @>= \\= \\== as is >:< :<"),
    (600, "xfy", ":"),
    (500, "yfx", "+ - /\\ \\/"),
    (400, "yfx", "* / // << >> div mod rdiv rem xor"),
    (200, "xfx", "**"),
    (200, "xfy", "^"),
    (200, "fy", "- + \\"),
    (1, "fx", "$"),
)


class OperatorError(HornbookError):
    """A definition that the table refuses. `reason` is `priority`, `kind`, `modify` or `create`."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason


class Operator(NamedTuple):
    """One use of a name. `left` and `right` bound its operands' priorities; -1 means no operand."""

    priority: int
    left: int
    right: int
    kind: str


Uses = tuple[Operator | None, Operator | None, Operator | None]  # by PREFIX, INFIX and POSTFIX
NO_USES: Uses = (None, None, None)


class Operators:
    """A table of operators, which starts as SWI-Prolog's.

    `uses` is replaced, never changed, so whoever holds it has a snapshot.
    """

    def __init__(self, uses: dict[str, Uses] | None = None) -> None:
        self.uses = _STANDARD_USES if uses is None else uses

    def define(self, priority: int, kind: str, name: str) -> None:
        """Do what `op(priority, kind, name)` does. Priority 0 removes the operator."""
        if not 0 <= priority <= MAX_PRIORITY:
            raise OperatorError(f"an operator's priority is from 0 to {MAX_PRIORITY}", "priority")
        if kind not in POSITIONS:
            raise OperatorError(f"an operator's type is one of {', '.join(POSITIONS)}", "kind")
        if name == ",":
            raise OperatorError("the comma cannot be redefined", "modify")
        if name == "|" and (POSITIONS[kind] != INFIX or 0 < priority <= 1000):
            raise OperatorError("| can only be infix, with a priority over 1000", "create")
        uses = dict(self.uses)
        _enter(uses, priority, kind, name)
        self.uses = uses

    def copy(self) -> "Operators":
        """Return a table that can change without changing this one."""
        return Operators(self.uses)

    def __iter__(self) -> Iterator[tuple[int, str, str]]:
        """Yield each operator's priority, kind and name."""
        for name, uses in self.uses.items():
            yield from ((use.priority, use.kind, name) for use in uses if use)


def _enter(table: dict[str, Uses], priority: int, kind: str, name: str) -> None:
    bound = {"x": priority - 1, "y": priority, "f": -1}
    uses = list(table.pop(name, NO_USES))
    operator = Operator(priority, bound[kind[0]], bound[kind[-1]], kind)
    uses[POSITIONS[kind]] = operator if priority else None
    if any(uses):
        table[name] = (uses[PREFIX], uses[INFIX], uses[POSTFIX])


def _standard_uses() -> dict[str, Uses]:
    table: dict[str, Uses] = {}
    for priority, kind, names in STANDARD:
        for name in names.split():
            _enter(table, priority, kind, name)
    return table


_STANDARD_USES = _standard_uses()
