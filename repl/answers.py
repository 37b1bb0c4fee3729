"""The answers to a query as a person wants them: each distinct one once, in a chosen format."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import click

from inference import Engine, Query, undecided_in_words, variant_key
from kb.json_text import json_line
from kb.operators import ARGUMENT_PRIORITY
from kb.support.english import counted
from kb.terms import Term, Var
from kb.writer import letter_names
from repl import deferred
from repl.console import Console, wants_colour
from repl.rows import RowWriter, Show

Answer = Mapping[str, Term]

FORMATS = ("text", "table", "csv", "json")
DATA_FORMATS = ("csv", "json")  # those that a program reads
BINDING_PRIORITY = 699  # of the right side of `=`, so that an answer reads back as a goal
GROUND_TYPES = frozenset((str, int, float))  # the commonest values that hold no variable


class DistinctAnswers:
    """Yields up to `limit` answers of a query, keeping count of those given and those hidden."""

    def __init__(self, query: Query, *, repeats: bool, limit: int | None = None) -> None:
        self.names = query.names
        self.given = 0
        self.hidden = 0
        self._query = query
        self._repeats = repeats
        self._limit = limit
        if not repeats:
            query.skip_repeats()

    def __iter__(self) -> Iterator[Answer]:
        seen: set[object] = set()
        for answer in self._query:
            if not self._repeats:
                key = variant_key((*answer.values(), *self.conditions))
                if key in seen:
                    self.hidden += 1
                    continue
                seen.add(key)
            self.given += 1
            yield answer
            if self.given == self._limit or self._settled:
                return

    @property
    def conditions(self) -> list[Term]:
        """The goals that still wait on the variables of the latest answer."""
        return self._query.conditions

    @property
    def are_undecided(self) -> bool:
        """Whether unknown cells have left some answer open."""
        return bool(self._query.undecided)

    def notes(self) -> Iterator[str]:
        """Yield a sentence on each way in which the answers given fall short of all there are."""
        if self.hidden and self._query.has_skipped_repeats:
            yield "Repeated answers hidden; --standard shows repeats."
        elif self.hidden:
            yield f"{counted(self.hidden, 'repeated answer')} hidden; --standard shows repeats."
        if self.given == self._limit and not (self._settled or self._query.exhausted):
            yield f"Stopped at the limit of {counted(self.given, 'answer')}; there may be more."
        if undecided := self._query.undecided:
            words = undecided_in_words(undecided, are_more=self.given > 0)
            yield f"{words}." if self._query.exhausted else f"So far, {words}."

    @property
    def _settled(self) -> bool:
        """Whether the goal has no variables and holds, so that more search could only repeat it."""
        return self.given > 0 and not self.names and not self._repeats


class AnswerWriter(RowWriter[Answer]):
    """Formats answers as rows, with a column for each variable.

    A goal without variables has no columns, so it is written as text.
    """

    def __init__(self, form: str, answers: DistinctAnswers, engine: Engine) -> None:
        super().__init__(form if answers.names or form == "json" else "text", answers.names)
        self._answers, self._engine = answers, engine
        self._show_ground = partial(engine.show, priority=BINDING_PRIORITY, names={}, labels=True)
        is_bold = wants_colour(sys.stdout)
        self._labels = {x: click.style(x, bold=True) if is_bold else x for x in answers.names}

    def text(self, item: Answer) -> str:
        """Return `X = a, Y = b`, or `true` if the answer binds nothing."""
        conditions = self._answers.conditions
        if self.names and not conditions and GROUND_TYPES.issuperset(map(type, item.values())):
            labels, spell = self._labels, self._show_ground
            return ", ".join([f"{labels[name]} = {spell(value)}" for name, value in item.items()])
        unbound = {value: name for name, value in item.items() if isinstance(value, Var)}
        names = _variable_names(item, conditions) | unbound
        show = partial(self._engine.show, names=names, labels=True)
        bindings = [
            f"{self._labels[name]} = {show(value, priority=BINDING_PRIORITY)}"
            for name, value in item.items()
            if not (isinstance(value, Var) and unbound[value] == name)
        ]
        bindings += map(show, conditions)
        return ", ".join(bindings) or "true"

    def cells(self, item: Answer) -> list[str]:
        names = _variable_names(item)
        return [self._engine.show(item[name], names=names, labels=True) for name in self.names]

    def values(self, item: Answer) -> list[Term]:
        return [item[name] for name in self.names]

    def show(self, item: Answer) -> Show:
        return partial(self._engine.show, priority=ARGUMENT_PRIORITY, names=_variable_names(item))

    def json(self, item: Answer) -> str:
        return json_line({name: deferred.to_json(value) for name, value in item.items()})


def write_answers(form: str, answers: DistinctAnswers, engine: Engine, console: Console) -> None:
    """Write each answer as it comes. A table waits for the last, or for the query to be stopped."""
    writer = AnswerWriter(form, answers, engine)
    if writer.form == "table":
        rows: list[list[str]] = []
        try:
            rows.extend(map(writer.cells, answers))
        finally:
            if rows:
                console.write(writer.fitted_table(rows))
        return
    if heading := writer.heading():
        console.write(heading)
    for answer in answers:
        console.write(writer.row(answer))


def _variable_names(answer: Answer, conditions: Sequence[Term] = ()) -> dict[Var, str]:
    """Name the unbound variables of an answer `_A`, `_B` and so on, or `_` if they appear once."""
    if not conditions and GROUND_TYPES.issuperset(map(type, answer.values())):
        return {}
    names = letter_names([*answer.values(), *conditions])
    return {variable: "_" + name.strip("_") for variable, name in names.items()}
