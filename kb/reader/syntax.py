"""The values that go into and come out of the reader."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from kb.diagnostics import Place
from kb.operators import Operators, Uses
from kb.terms import String, Term, Var


@dataclass
class Syntax:
    """What a program can change about reading. Quotes give a string, codes, chars or an atom.

    `is_exact` says whether `0.35` is now a rational, and not a float.
    """

    operators: Operators = field(default_factory=Operators)
    double_quotes: str = "string"
    back_quotes: str = "codes"
    is_exact: Callable[[], bool] = lambda: False

    @property
    def quotes(self) -> tuple[str, str]:
        """What double quotes and back quotes give."""
        return self.double_quotes, self.back_quotes

    @quotes.setter
    def quotes(self, forms: tuple[str, str]) -> None:
        self.double_quotes, self.back_quotes = forms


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
