"""The values that go into and come out of the reader."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kb.diagnostics import Place
from kb.operators import Operators, Uses
from kb.terms import String, Term, Var


@dataclass
class Syntax:
    """What a program can change about reading. Quotes give a string, codes, chars or an atom.

    `exact_decimals` says whether `0.35` is a rational in a goal or in text that a program reads.
    A source decides for itself: `decimal_switches` has, by its text, the offsets where it does.
    """

    operators: Operators = field(default_factory=Operators)
    double_quotes: str = "string"
    back_quotes: str = "codes"
    exact_decimals: bool = False
    decimal_switches: dict[str, dict[int, bool]] = field(default_factory=dict, repr=False)

    def switch_decimals(self, text: str, offset: int, exact: bool) -> None:
        """Have the decimals of a source's text be exact, or not, from an offset on."""
        self.decimal_switches.setdefault(text, {})[offset] = exact

    def is_exact(self, text: str, offset: int) -> bool:
        """Say whether the decimals at an offset of a source's text are exact."""
        switches = self.decimal_switches.get(text) if self.decimal_switches else None
        if not switches:
            return False
        return switches.get(max((at for at in switches if at <= offset), default=-1), False)


class Sentence(NamedTuple):
    """One term, up to its full stop."""

    term: Term
    variables: dict[str, Var]  # the named ones, in order of appearance
    names: tuple[str, ...]  # of all the variables in that order, each `_` included
    singletons: tuple[str, ...]  # those that appear once and do not start with `_`
    place: Place
    end: int  # the offset just past the full stop
    comments: tuple[str, ...]  # all since the last sentence, as written, `%` or `/*` included
    start: int  # the offset of `place`
    uses: dict[str, Uses]  # for `locate`


def text_term(text: str, form: str) -> Term:
    """Return quoted text in the `form` that a flag of `Syntax` names."""
    if form == "string":
        return String(text)
    if form == "codes":
        return [*map(ord, text)]
    return [*text] if form == "chars" else text
