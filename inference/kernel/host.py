"""What the kernel asks of ordinary Python: the rare and slow decisions."""

from collections.abc import Sequence
from typing import Any, Protocol

from kb.terms import Number, Term


class Host(Protocol):
    """The calls that the kernel makes into ordinary Python.

    `Runtime` implements them. Predicates and clauses are passed as their addresses in the store.
    """

    linker: Any
    modules: Any
    decimals: Any
    unknowns: Any
    uncertain: Any

    @property
    def source_module(self) -> Any:
        """The module in whose syntax a program reads text."""

    @property
    def random(self) -> Any:
        """The engine's random generator."""

    def write_output(self, text: str) -> None:
        """Write to the current output stream."""

    def divides_exactly(self) -> bool:
        """Tell whether the quotient of two integers is a rational, and not a float."""

    def resolve(self, pred: int) -> int:
        """Return the predicate that a call to an undefined one means, or 0 if the call fails."""

    def writable(self, pred: int) -> int:
        """Return the predicate that gets the clauses asserted to an undefined or locked one."""

    def readable(self, pred: int, retracting: bool) -> int:
        """Return the predicate that shows the clauses of an undefined or locked one, or 0."""

    def compile(self, clause: int, mode: int) -> int:
        """Return the address of a clause's code: plain for 0, or else for a mode of `Code`."""

    def forget_code(self, address: int) -> None:
        """Note that some code was released."""

    def analyse(self, pred: int) -> None:
        """Settle the route of a predicate that is UNANALYSED."""

    def is_finite(self, pred: int, ground: tuple[bool, ...]) -> bool:
        """Tell whether a watched call with these arguments ground can be answered from tables."""

    def note_loop(self, pred: int) -> None:
        """Tell the user, once, that a predicate is answered from tables."""

    def settle(self) -> None:
        """Bring the conclusions of forward rules up to date."""

    def check_read(self, pred: int) -> None:
        """Raise if a forward rule's condition must not call a predicate that is UNSETTLED."""

    def rule_changed(self, clause: int, added: bool) -> None:
        """Note that a clause with a body or with variables was added or erased."""

    def evaluate(self, function: str, arguments: Sequence[Term]) -> Number:
        """Apply an arithmetic function to numbers."""

    def evaluate_leaf(self, term: Term) -> Number:
        """Return the value of an atom, a string or a list in an expression."""

    def refuse_date_comparison(self, left: Term, right: Term) -> None:
        """Raise the error for a comparison of a date in which one side is not a real date."""

    def has_library_home(self, name: str, arity: int) -> bool:
        """Tell whether SWI-Prolog has a predicate of this name, built in or in a library."""

    def as_term(self, value: object) -> Term:
        """Return the term that a value of some other Python type stands for."""

    def table_space(self, name: int, stamp: int, effects: int) -> Any:
        """Return an entry of `Database.spaces`, a new one if its tables are out of date."""

    def question(self, pred: int, bound: int, variety: int) -> Any:
        """Return the `Question` for a call with these `bound` arguments, or None to use SLG."""

    def unstratified(self, preds: list[int], calls: list[tuple[int, Term]]) -> Exception:
        """Return the error for tabled predicates that depend on their own negation.

        `calls` has the predicate and the variant of each table in the cycle.
        """
