"""Refuse a table's cell that just misses a value that it is compared with.

`Bankrupt` is not `bankrupt`, and the text `12` is not the number. Such a comparison fails in
silence, so a negation of it holds. A first row that was taken for a header is missed likewise.
`data_flow` finds what each column is compared with, and `similar_values` compares the values.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, NoReturn

from inference.error_messages import indicator_text, shown
from inference.kernel.clauses.argument_values import column, first_with
from inference.kernel.constants.layout import Pred, Route
from inference.program.body_walker import Call
from inference.program.call_graph import RuleCalls
from inference.program.extensions import Extension
from inference.program.library import bundled_marks
from inference.program.origins import LINE_BITS
from inference.runtime.runtime import Runtime
from inference.tools.check.data_flow import Argument, Constant, DataFlow, Ends, constant, is_cell
from inference.tools.check.similar_values import (
    Spellings,
    ValueSet,
    describe_difference,
    remedy_for,
)
from kb.clauses import head_and_body, parts
from kb.diagnostics import Diagnostic, Place, SourceError
from kb.errors import UsageError
from kb.formats.batches import ColumnOrigin
from kb.formats.tables.errors import quote_atom
from kb.terms import Term, Var, variables

LIST_MAKERS = {("findall", 3), ("bagof", 3), ("setof", 3), ("sort", 2), ("msort", 2)}
MAX_REPORTED = 10
CACHED_GOALS = 512  # questions
IN_QUESTION, TOLD = -1, 0  # the origins of values that are in no file


class CheckedGoal(NamedTuple):
    """A goal that has passed, with the columns on which each variable's value is tested."""

    goal: Term
    tested: dict[Var, set[Argument]]


class NearMissChecker(Extension):
    """Finds values that almost match a table's cell, such as `Bankrupt` for `bankrupt`.

    Once a program has a table, it checks the rules, each question, and each fact that is told.
    """

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._store = runtime, runtime.store
        self._columns: dict[Argument, ColumnOrigin] = {}
        self._frames: dict[Argument, ColumnOrigin] = {}  # those of DataFrames that were told
        self._flows = DataFlow(runtime, (), set())
        self._partners: dict[Argument, set[Argument]] = {}  # the columns that facts are joined with
        self._compared: dict[Argument, Ends] = {}  # all that each column meets
        self._values: dict[Argument, tuple[int, ValueSet]] = {}  # as of a generation
        self._spellings = Spellings(runtime.db)  # of those values
        self._passed: dict[Argument, object] = {}  # the state in which each column last passed
        self._checked: dict[int, CheckedGoal] = {}  # by the goal's identity
        runtime.hooks.before_clause.append(self._admit)
        runtime.hooks.before_rows.append(self._admit_rows)
        runtime.hooks.check_program.append(self._check_program)
        runtime.hooks.check_question.append(self._check_question)

    def add_frame(self, pred: int, names: Sequence[str]) -> None:
        """Check the facts that a DataFrame gives a predicate as the rows of a table are checked."""
        for place, name in enumerate(names):
            if (argument := Argument(pred, place)) not in self._frames:
                self._frames[argument] = ColumnOrigin("a DataFrame", name, is_verbatim=False)
                self._runtime.if_undone(partial(self._frames.__delitem__, argument))
                self._runtime.note_change()

    def _check_program(self) -> None:
        if faults := self.mistakes():
            raise SourceError(faults)

    def mistakes(self) -> list[Diagnostic]:
        """Return the near misses in the program's rules, and the headers that look like data."""
        self._columns = self._frames | {
            Argument(pred, place): about
            for loaded in self._runtime.origins.files
            for pred, columns in (loaded.columns.items() if loaded.is_current else ())
            for place, about in enumerate(columns)
        }
        tables = {argument.pred for argument in self._columns}
        self._spellings = Spellings(self._runtime.db)
        self._values.clear()
        rules = self._runtime.graph.all_rules()
        self._flows = DataFlow(self._runtime, rules, tables)
        self._checked.clear()
        met = self._compared = self._compared_with(self._flows.comparisons)
        self._partners = defaultdict(set)
        for table, ends in met.items():
            for end in ends:
                if isinstance(end, Argument):
                    self._partners[end].add(table)
        states = {table: self._state(table, ends) for table, ends in met.items()}
        new = {table: met[table] for table in met if states[table] != self._passed.get(table)}
        faults = [
            *self._headers_among_keys(),
            *self._near_misses(new),
            *self._hidden_library_calls(rules),
        ]
        self._passed = {} if faults else states
        for _, values in self._values.values():
            values.release()
        return list(dict.fromkeys(faults))[:MAX_REPORTED]

    def _state(self, table: Argument, ends: Ends) -> object:
        """Return a stamp that changes when a column, or anything it is compared with, changes."""
        return self._columns[table], {
            end: isinstance(end, Argument) and self._store.get(end.pred, Pred.CHANGED)
            for end in (table, *ends)
        }

    def _check_question(self, goal: Term, module: str, given: Mapping[Var, Term]) -> None:
        """Raise SourceError for a near miss in a question's joins, or in what it negates.

        Any other value that a question just misses shows as a lack of answers.
        """
        runtime = self._runtime
        if runtime.is_unchecked and not runtime.running:
            runtime.check_program()
        checked = self._checked.get(id(goal)) or self._check_goal(goal, module)
        for variable, tables in checked.tested.items():
            if variable in given:
                self._refuse(tables, given[variable])

    def _check_goal(self, goal: Term, module: str) -> CheckedGoal:
        flows = self._flows
        rule = RuleCalls(0, (), self._runtime.graph.calls_in(goal, module), IN_QUESTION)
        uses = flows.uses(rule)
        pairs = (pair for group in uses.values() for pair in flows.pairs(group))
        if faults := [
            *dict.fromkeys(
                [
                    *self._near_misses(self._compared_with(pairs)),
                    *self._hidden_library_calls([rule]),
                ]
            )
        ]:
            raise SourceError(faults[:MAX_REPORTED])
        tested: dict[Var, set[Argument]] = {}
        for variable in variables(goal):
            for use in uses.get(variable, ()):
                for end, is_tested in flows.ends(use).items():
                    if is_tested and isinstance(end, Argument) and end in self._columns:
                        tested.setdefault(variable, set()).add(end)
        if len(self._checked) >= CACHED_GOALS:
            self._checked.clear()
        self._checked[id(goal)] = CheckedGoal(goal, tested)
        return self._checked[id(goal)]

    def _admit(self, clause: Term, module: str, origin: int) -> None:
        """Refuse a fact that is being told if it just misses a cell. A rule is checked later."""
        if origin:
            return
        head, body = head_and_body(clause)
        name, values = parts(head) or ("", ())
        if body != "true" or name in ("==>", ":") or Var in map(type, values):
            self._runtime.note_change()
        else:
            self._admit_rows(self._store.record(module, name, len(values)), [values])

    def _admit_rows(self, pred: int, rows: Sequence[Sequence[Term]]) -> None:
        if self._store.routed(pred, Route.UNDEFINED):  # so no rule has been seen to call it
            self._runtime.note_change()
        for place in range(len(rows[0])) if not self._runtime.is_unchecked else ():
            argument = Argument(pred, place)
            for row in rows if argument in self._partners else ():
                self._refuse(self._partners[argument], row[place], TOLD)
            if argument in self._compared and not self._columns[argument].is_verbatim:
                self._refuse_cells(argument, [row[place] for row in rows if is_cell(row[place])])

    def _refuse_cells(self, table: Argument, told: list[Term]) -> None:
        """Refuse new cells of a column that just miss a value that the rules test it for."""
        cells = ValueSet.of(self._runtime.db, ((each, TOLD) for each in told))
        stated = self._stated(self._compared[table])
        for others in stated:
            for cell, value in cells.near_misses(others):
                if not any(each.has(cell) for each in stated):
                    raise UsageError(self._mismatch_text(table, cell, value, others.origin(value)))

    def _stated(self, ends: Ends) -> list[ValueSet]:
        """Return the constants among some ends, and then the facts that come from no table."""
        constants = ((end.value, end.origin) for end in ends if type(end) is Constant)
        facts = (end for end in ends if isinstance(end, Argument) and end not in self._columns)
        return [ValueSet.of(self._runtime.db, constants), *map(self._values_of, facts)]

    def _refuse(self, tables: Collection[Argument], value: Term, origin: int = IN_QUESTION) -> None:
        if not any(self._may_miss(table, value) for table in tables):
            return
        items = value if isinstance(value, list) else [value]
        others: Ends = {constant(item, origin): True for item in items if is_cell(item)}
        if faults := list(self._near_misses(dict.fromkeys(tables, others))):
            raise SourceError(faults[:MAX_REPORTED])

    def _may_miss(self, table: Argument, value: Term) -> bool:
        return value == self._columns[table].header or self._values_of(table).may_miss(value)

    def _compared_with(self, pairs: Iterable[tuple[Ends, Ends]]) -> dict[Argument, Ends]:
        """Return all that each column of a table is compared with."""
        met: dict[Argument, Ends] = {}
        for pair in pairs:
            for own, others in (pair, pair[::-1]):
                for end, is_tested in own.items():
                    if isinstance(end, Argument) and end in self._columns:
                        met.setdefault(end, {}).update(
                            (other, True)
                            for other in others
                            if other != end and (is_tested or not _is_asked(other))
                        )
        return met

    def _near_misses(self, met: Mapping[Argument, Ends]) -> Iterator[Diagnostic]:
        for table, ends in met.items():
            about, cells = self._columns[table], self._values_of(table)
            facts = [end for end in ends if isinstance(end, Argument) and self._has_facts(end)]
            stated = self._stated(ends)
            for end, others in [(None, stated[0]), *((end, self._values_of(end)) for end in facts)]:
                if about.header and (origin := others.origin_of_any(about.header)) is not None:
                    yield from self._header_is_data(table, origin)
                other_about = self._columns.get(end) if end else None
                if about.is_verbatim or (other_about and other_about.is_verbatim):
                    continue
                for cell, value in cells.near_misses(others):
                    # A cell is not missed if the rules provide for its own spelling too.
                    is_meant = any(each.has(cell) for each in (others, *stated))
                    if not is_meant and self._runtime.origins.is_row(cells.origin(cell)):
                        yield self._near_miss(table, cell, end, value, others.origin(value))
                        break
                    if not is_meant and table in self._frames:
                        self._refuse_frame(table, cell, value, others.origin(value))

    def _refuse_frame(self, table: Argument, cell: Term, value: Term, origin: int) -> NoReturn:
        name = indicator_text(self._store.key(table.pred))
        mismatch = self._mismatch_text(table, cell, value, origin)
        raise UsageError(
            f"in the DataFrame for {name}, {mismatch}; mend one of them, "
            "or if they are meant to differ, tell its itertuples(index=False)"
        )

    def _has_facts(self, argument: Argument) -> bool:
        return self._store.get(argument.pred, Pred.LIVE) > 0

    def _values_of(self, argument: Argument) -> ValueSet:
        changed = self._store.get(argument.pred, Pred.CHANGED)
        if self._values.get(argument, (None,))[0] != changed:
            self._values[argument] = (
                changed,
                ValueSet(partial(column, self._store.db, *argument), self._spellings),
            )
        return self._values[argument][1]

    def _near_miss(
        self, table: Argument, cell: Term, end: Argument | None, value: Term, origin: int
    ) -> Diagnostic:
        about, other = self._columns[table], self._columns.get(end) if end else None
        message = self._mismatch_text(table, cell, value, origin)
        remedy = remedy_for(about, cell, other if self._is_row(origin) else None, value)
        return self._diagnostic(self._values_of(table).origin(cell), message, remedy)

    def _mismatch_text(self, table: Argument, cell: Term, value: Term, origin: int) -> str:
        return (
            f"{quote_atom(self._columns[table].name)} is {shown(cell)}, but "
            f"{self._where(origin)} has {shown(value)}, and they do not match: "
            f"{describe_difference(cell, value)}"
        )

    def _is_row(self, origin: int) -> bool:
        return origin > 0 and self._runtime.origins.is_row(origin)

    def _where(self, origin: int) -> str:
        if origin == IN_QUESTION:
            return "the question"
        return self._runtime.origins.cite(origin) or "what was told"

    def _diagnostic(self, origin: int, message: str, remedy: str) -> Diagnostic:
        source = self._runtime.origins.source(origin)
        assert source is not None
        place = Place(source.label, origin % (1 << LINE_BITS), 1)
        return Diagnostic(place, message, remedy=remedy, code="near_miss")

    def _hidden_library_calls(self, rules: Iterable[RuleCalls]) -> Iterator[Diagnostic]:
        """Find the calls that give a list to a table, which has hidden the library's predicate."""
        store = self._store
        for rule in rules:
            lists = {call.args[-1] for call in rule.calls if _makes_list(call)}
            for call in rule.calls:
                pred = self._runtime.linker.own(store.record(call.module, *call.key))
                about = self._columns.get(Argument(pred, 0))
                is_listed = (
                    isinstance(each, list) or (isinstance(each, Var) and each in lists)
                    for each in call.args
                )
                if about and any(is_listed) and bundled_marks(call.key) is not None:
                    name = indicator_text(call.key)
                    message = (
                        f"this table's {name} hides the library's, "
                        f"which {self._where(rule.origin)} calls with a list"
                    )
                    remedy = (
                        "give the facts another name with load_facts, or the column with rename"
                    )
                    place = Place(about.label, max(about.line, 1), 1)
                    yield Diagnostic(place, message, remedy=remedy, code="near_miss")

    def _headers_among_keys(self) -> Iterator[Diagnostic]:
        """Find the headers that are values in another table, in a column that looks like theirs."""
        db, guessed = self._store.db, defaultdict[str, list[Argument]](list)
        for table, about in self._columns.items():
            if about.header:
                guessed[about.header].append(table)
        atoms = {*map(db.atom, guessed)}
        labels = {about.label for about in self._columns.values() if about.header}
        for other, about in self._columns.items():
            found = first_with(db, *other, atoms) if labels - {about.label} else {}
            for header, origin in found.items():
                for table in guessed[header]:
                    if self._columns[table].label != about.label and self._is_like(table, other):
                        yield from self._header_is_data(table, origin)

    def _is_like(self, table: Argument, other: Argument) -> bool:
        """Tell whether a column has half of its cells in another.

        For a lone column it is enough that its header is written as its cells are.
        """
        cells, others = self._values_of(table).texts, self._values_of(other).texts
        if self._store.key(table.pred)[1] == 1:
            texts = self._values_of(table).every_text()
            cases = {_case(cell) for cell in texts if isinstance(cell, str)}
            is_empty = not self._store.get(table.pred, Pred.LIVE)
            if is_empty or _case(self._columns[table].header) in cases:
                return True
        return 2 * len(cells.keys() & others.keys()) >= len(cells) > 0

    def _header_is_data(self, table: Argument, origin: int) -> Iterator[Diagnostic]:
        about = self._columns[table]
        if not self._values_of(table).has(about.header):
            message = (
                f"{shown(about.header)} was taken for a header, "
                f"but {self._where(origin)} has it as a value"
            )
            name = quote_atom(self._store.key(table.pred)[0])
            file, _, sheet = about.label.removesuffix("]").partition("[")
            options = f"sheet({quote_atom(sheet)}), " * bool(sheet) + "header(none)"
            remedy = (
                f"if this row is data, load the file from a rule file, with\n"
                f"    :- load_facts({quote_atom(file)}, {name}, [{options}]).\n"
                f"If it is the header, write header({about.line}) there."
            )
            yield Diagnostic(
                Place(about.label, about.line, 1), message, remedy=remedy, code="near_miss"
            )


def _case(text: str) -> tuple[bool, bool]:
    return text.islower(), text.isupper()


def _makes_list(call: Call) -> bool:
    is_whole = len(call.args) == call.key[1]
    return call.key in LIST_MAKERS and is_whole and isinstance(call.args[-1], Var)


def _is_asked(end: Argument | Constant) -> bool:
    return isinstance(end, Constant) and end.origin == IN_QUESTION
