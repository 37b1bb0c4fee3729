"""The answers to a query as a person wants them: each distinct one once, in a chosen format."""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import click

from inference import Engine, Query, SeenAnswers, undecided_in_words
from kb.operators import ARGUMENT_PRIORITY, MAX_PRIORITY
from kb.row_templates import RowTemplate, Show
from kb.support.english import counted
from kb.terms import Term, Var
from kb.writer import letter_names
from repl import deferred
from repl.console import Console, wants_colour
from repl.rows import RowWriter

Answer = list[Term]  # in the order of the query's names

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
        self.query = query
        self._repeats = repeats
        self._limit = limit
        self._is_yes_or_no = not (self.names or repeats)
        if not repeats:
            query.skip_repeats()

    def __iter__(self) -> Iterator[Answer]:
        query, seen = self.query, None if self._repeats else SeenAnswers(len(self.names))
        last = 1 if self._is_yes_or_no else self._limit
        while (answer := query.next_values()) is not None:
            conditions = query.conditions
            if seen is None or seen.add(answer + conditions if conditions else answer):
                self.given += 1
                yield answer
                if self.given == last:
                    return
            else:
                self.hidden += 1

    @property
    def are_undecided(self) -> bool:
        """Whether unknown cells have left some answer open."""
        return bool(self.query.undecided)

    def notes(self) -> Iterator[str]:
        """Yield a sentence on each way in which the answers given fall short of all there are."""
        if self.hidden and self.query.has_skipped_repeats:
            yield "Repeated answers hidden; --standard shows repeats."
        elif self.hidden:
            yield f"{counted(self.hidden, 'repeated answer')} hidden; --standard shows repeats."
        if self.given == self._limit and not (self._settled or self.query.exhausted):
            yield f"Stopped at the limit of {counted(self.given, 'answer')}; there may be more."
        if undecided := self.query.undecided:
            words = undecided_in_words(undecided, are_more=self.given > 0)
            yield f"{words}." if self.query.exhausted else f"So far, {words}."

    @property
    def _settled(self) -> bool:
        """Whether the goal has no variables and holds, so that more search could only repeat it."""
        return self.given > 0 and self._is_yes_or_no


class AnswerWriter(RowWriter[Answer]):
    """Formats the latest answer of a query as a row, with a column for each variable.

    A goal without variables has no columns, so it is written as text.
    """

    def __init__(self, form: str, query: Query, engine: Engine) -> None:
        super().__init__(form if query.names or form == "json" else "text", query.names)
        self._query, self._engine = query, engine
        is_bold = wants_colour(sys.stdout)
        self._labels = [click.style(x, bold=True) if is_bold else x for x in query.names]
        texts = [f"{', ' * bool(place)}{label} = " for place, label in enumerate(self._labels)]
        self._shown = RowTemplate([*texts, ""], self._labelling)

    def _labelling(self, answer: Sequence[Term]) -> Show:
        priority = MAX_PRIORITY if self.form == "table" else BINDING_PRIORITY
        names = _variable_names(answer)
        return partial(self._engine.show, priority=priority, names=names, labels=True)

    def _template(self) -> RowTemplate:
        if self._query.had_effects:  # which may have changed the label of a person
            self._shown.forget()
        return self._shown

    def text(self, item: Answer) -> str:
        """Return `X = a, Y = b`, or `true` if the answer binds nothing."""
        conditions = self._query.conditions
        if item and not conditions and Var not in map(type, item):
            return self._template().fill(item)
        pairs = zip(self.names, item, strict=True)
        unbound = {value: name for name, value in pairs if isinstance(value, Var)}
        names = _variable_names(item, conditions) | unbound
        show = partial(self._engine.show, names=names, labels=True)
        bindings = [
            f"{label} = {show(value, priority=BINDING_PRIORITY)}"
            for name, label, value in zip(self.names, self._labels, item, strict=True)
            if not (isinstance(value, Var) and unbound[value] == name)
        ]
        bindings += map(show, conditions)
        return ", ".join(bindings) or "true"

    def cells(self, item: Answer) -> list[str]:
        return self._template().cells(item)

    def values(self, item: Answer) -> Answer:
        return item

    def show(self, values: Sequence[Term]) -> Show:
        return partial(self._engine.show, priority=ARGUMENT_PRIORITY, names=_variable_names(values))

    def json(self, item: Answer) -> str:
        return self._object.fill(item)

    @cached_property
    def _object(self) -> RowTemplate:
        return deferred.json_template(self.names)


def write_answers(form: str, answers: DistinctAnswers, engine: Engine, console: Console) -> None:
    """Write each answer as it comes. A table waits for the last, or for the query to be stopped."""
    writer = AnswerWriter(form, answers.query, engine)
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
    console.write_each(map(writer.row, answers))


def _variable_names(answer: Sequence[Term], conditions: Sequence[Term] = ()) -> dict[Var, str]:
    """Name the unbound variables of an answer `_A`, `_B` and so on, or `_` if they appear once."""
    if not conditions and GROUND_TYPES.issuperset(map(type, answer)):
        return {}
    names = letter_names([*answer, *conditions])
    return {variable: "_" + name.strip("_") for variable, name in names.items()}
