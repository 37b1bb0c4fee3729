"""Turn tables into facts: one for each row or, with a key, one for each cell."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

from kb.data_values import BLANK, Blank, UnknownCell
from kb.diagnostics import SourceError
from kb.errors import HornbookError
from kb.formats.batches import (
    Batch,
    ColumnOrigin,
    Declaration,
    Facts,
    Remark,
    term_of,
)
from kb.formats.tables.errors import TableError, comma_list, quote_atom, quote_cell
from kb.formats.tables.grid import Block, Progress, ReadRequest, filter_rows, open_grids
from kb.formats.tables.options import Options
from kb.formats.tables.table import Table
from kb.sources import DataSource, reporting_read_errors
from kb.support.english import counted, reads_as_verb
from kb.support.name_normalising import snake_case
from kb.terms import Compound, Term
from kb.writer import write_term

NO_ROW_NAMES = ("key", "name", "code", "number", "ref", "reference", "value")
PLURALS = ("people", "children", "men", "women", "staff", "data")
# Library predicates that rules often call, and that a column of the same name would hide
OFTEN_CALLED = {(name, 2) for name in ("length", "member", "last", "format", "reverse", "append")}
PROGRESS_SHARES = {
    ".csv": (0, 0.3),
    ".tsv": (0, 0.3),
    ".db": (0, 0.4),
}  # of the work, before each pass
SPOOLED_PROGRESS_SHARES = (0.7, 0.8)


class RowView(Sequence[Sequence[Term]]):
    """Columns seen as rows. No row outlives its use, so the garbage collector stays idle."""

    def __init__(self, columns: list[list[Term]]) -> None:
        self._columns = columns

    def __len__(self) -> int:
        return len(self._columns[0])

    def __getitem__(self, index: Any) -> Any:
        return [column[index] for column in self._columns]

    def __iter__(self) -> Iterator[Sequence[Term]]:
        return zip(*self._columns, strict=True)


def read_facts(
    source: DataSource,
    blanks: Iterator[int],
    is_taken: Callable[[str, int], bool],
    progress: Progress,
) -> Iterator[Batch]:
    """Yield the facts of a file's tables. `is_taken` tells a predicate that cannot be defined."""
    assert source.path is not None
    options, stem = source.options or Options(), snake_case(source.path.stem) or "row"
    name, part = source.name or stem, ""
    spooled, surveyed = PROGRESS_SHARES.get(source.form, SPOOLED_PROGRESS_SHARES)

    def between(start: float, end: float) -> Progress:
        return lambda done: progress(start + (end - start) * done)

    try:
        with ExitStack() as resources, reporting_read_errors(source.label):
            spooling = between(0, spooled)
            request = ReadRequest(
                source.path, source.label, options, source.name, resources, spooling
            )
            names: dict[str, str] = {}
            for grid in open_grids(request):
                name = source.name or snake_case(grid.title) or stem
                kind = "sheet" if source.form == ".xlsx" else "table"
                part = f"{kind}({quote_atom(grid.title)})" if grid.title else ""
                table = Table(grid, replace(request, progress=between(spooled, surveyed)))
                if names.setdefault(name, grid.title) != grid.title:
                    both = f"{quote_cell(names[name])} and {quote_cell(grid.title)}"
                    cause = f"{both} are both named {name}"
                    name += "_2"
                    raise table.fail(1, cause, "load each by itself, with {}", part)
                if table.names:
                    facts = TableFacts(table, name, options, blanks)
                    if taken := [key for key in facts.predicates() if is_taken(*key)]:
                        name += "_row" * (taken[0][0] == name)
                        raise facts.name_clash(*taken[0])
                    yield from facts.batches(between(surveyed, 1))
                name, part = stem, ""  # a fault in finding the next table is not this one's
            if len(names) > 1 and source.form != ".db":
                yield Remark(
                    f"note: {source.label}: each {kind} is a predicate: {comma_list(names)}"
                )
    except TableError as error:
        if source.name is not None:
            raise
        raise _with_directive(error, source.label, name, part) from None


class _TitlesOnly(ReadRequest):
    """A request that notes which sheets or tables there are, and has none of them read."""

    titles: Sequence[str] = ()

    def choose(self, titles: list[str], kind: str, usual: list[str] | None = None) -> list[str]:
        self.titles = titles
        return []


def predicate_names(source: DataSource) -> set[str]:
    """Return the names that the facts of a file may get, without reading its rows."""
    assert source.path is not None
    if source.form == ".ged":
        return set()
    names = [source.path.stem]
    if source.form not in (".csv", ".tsv", ".jsonl"):
        # Whatever is wrong with the file is reported when it is loaded.
        with ExitStack() as resources, suppress(HornbookError, OSError):
            request = _TitlesOnly(
                source.path, source.label, Options(), None, resources, lambda done: None
            )
            resources.callback(lambda: names.extend(request.titles))
            next(open_grids(request), None)
    return {snake_case(name) or "row" for name in names}


def _with_directive(error: TableError, file: str, name: str, part: str) -> SourceError:
    """Return a table's error with the `load_facts` directive that would settle it.

    A file named on a command line has no options, so the user needs to be shown where to write
    them.
    """
    *others, last = error.faults
    options = dict.fromkeys(each.option for each in error.faults if each.option)
    if not options and "built-in" not in last.cause:
        return error
    if not part and last.label != file:
        title = last.label[len(file) + 1 : -1]
        name, part = snake_case(title) or name, f"sheet({quote_atom(title)})"
    written = ", ".join(filter(None, dict.fromkeys([part, *options])))
    directive = f":- load_facts({quote_atom(file)}, {quote_atom(name)}, [{written}])."
    ending = f"\nTo do so, load the file from a rule file:\n    {directive}"
    return SourceError([*(each.diagnostic() for each in others), last.diagnostic(ending)])


class TableFacts:
    """Makes the batches of facts, and the remarks, of one table."""

    def __init__(self, table: Table, name: str, options: Options, blanks: Iterator[int]) -> None:
        self._table, self._name, self._options, self._blanks = table, name, options, blanks
        self._key = None if options.key is None else table.index(options.key)
        self._required = set(map(table.index, options.required))
        optional = set(map(table.index, options.optional))
        for index in self._required & optional:
            cause = f"{quote_atom(table.names[index])} is both required and optional"
            raise table.fail(table.header_line, cause, "leave it in one of the two lists")
        # The columns in which a blank is an unknown value, and does not mean that there is none
        self._unknown = self._required or {*range(len(table.names))} - (optional or table.optional)
        self._properties = {  # the predicate of each column but the key
            index: options.prefix + column
            for index, column in enumerate(table.names)
            if self._key not in (None, index)
        }
        self._empty: Counter[str] = Counter()  # cells, by column
        self._keys = (
            None if self._key is None else KeyChecker(table, self._key, options.repeated_keys)
        )

    def predicates(self) -> dict[tuple[str, int], str]:
        """Return the predicates that the table gives, each with its doc comment."""
        name, names = quote_atom(self._name), self._table.names
        if self._key is None:
            parameters = ", ".join(
                f"?{''.join(filter(str.isalnum, each.title()))}" for each in names
            )
            return {(self._name, len(names)): f"%! {name}({parameters})"}
        key = _row_name(names[self._key], self._name)
        found = {(self._name, 1): f"%! {name}(?{key})\n%  {key} is {_with_article(self._name)}."}
        for index, column in self._properties.items():
            is_date = self._table.columns[index].type == "date"
            sentence = _property_sentence(key, names[index], is_date)
            found[column, 2] = f"%! {quote_atom(column)}(?{key}, ?Value)\n%  {sentence}."
        return found

    def name_clash(self, name: str, arity: int) -> TableError:
        """Return the error for facts that would have the name of a built-in predicate."""
        cause = f"the facts would be {quote_atom(name)}/{arity}, which is a built-in predicate"
        if name == self._name:
            return self._table.fail(1, cause, "give them another name")
        remedy = "rename the column with {}, or all of them with prefix(Atom)"
        option = f"rename([{quote_atom(name)}:{quote_atom(f'{self._name}_{name}')}])"
        return self._table.fail(self._table.header_line, cause, remedy, option)

    def batches(self, progress: Progress) -> Iterator[Batch]:
        table = self._table
        for (name, arity), doc in self.predicates().items():
            columns = [*map(self._column, self._indexes(name, arity))]
            headings = () if self._key is None else ("Key", "Value")[:arity]
            yield Declaration(name, arity, doc, columns, headings)
        for block, empty in table.blocks():
            self._empty.update(dict(zip(table.names, empty, strict=True)))
            if self._keys:
                block = self._keys.take(block, self._key in self._required)
            yield from self._facts(block, empty)
            progress(block.done)
        yield from (Remark(f"note: {table.label}: {text}") for text in self._remarks())

    def _indexes(self, name: str, arity: int) -> Sequence[int]:
        """Return the column of each of a predicate's arguments."""
        if self._key is None:
            return range(arity)
        others = (index for index, each in self._properties.items() if each == name and arity > 1)
        return [self._key, *others]

    def _column(self, index: int) -> ColumnOrigin:
        table = self._table
        # Options that name a column show that its header is meant as one.
        options = self._options
        is_meant = options.header or options.key or options.columns or options.required
        is_meant = is_meant or options.optional
        header = "" if is_meant or table.is_typed else table.headers[index]
        is_verbatim = table.columns[index].is_verbatim
        return ColumnOrigin(table.label, table.names[index], is_verbatim, header, table.header_line)

    def _filled(self, block: Block, index: int) -> list[Any]:
        """Return a column in which each blank is an unknown value, or one that joins nothing."""
        table, values = self._table, list[Any](block.columns[index])
        for at in (at for at, value in enumerate(values) if value is None):
            if index not in self._unknown:
                values[at] = Compound(BLANK, (next(self._blanks),))
                continue
            key = None if self._key is None else block.columns[self._key][at]
            row = None if key is None else key if type(key) is str else write_term(term_of(key))
            cell = UnknownCell(table.names[index], row, f"{table.label}:{block.lines[at]}")
            values[at] = Blank(next(self._blanks), cell, self._key is not None)
        return values

    def _facts(self, block: Block, empty: list[int]) -> Iterator[Facts]:
        label, lines = self._table.label, block.lines
        if self._key is None:
            columns = [
                self._filled(block, index) if count else block.columns[index]
                for index, count in enumerate(empty)
            ]
            yield Facts(self._name, RowView(columns), lines, label)
            return
        keys = self._filled(block, self._key) if empty[self._key] else block.columns[self._key]
        given = [(self._name, [keys], self._keys.firsts(block) if self._keys else None)]
        for index, name in self._properties.items():
            values, kept = block.columns[index], None
            if empty[index] and index in self._unknown:
                values = self._filled(block, index)
            elif empty[index]:
                kept = [value is not None for value in values]
            given.append((name, [keys, values], kept))
        for name, columns, kept in given:
            some = filter_rows(Block(columns, lines, 0), kept) if kept else Block(columns, lines, 0)
            yield Facts(name, RowView(some.columns), some.lines, label)

    def _remarks(self) -> Iterator[str]:
        yield from self._table.remarks
        for name, arity in sorted(OFTEN_CALLED & self.predicates().keys()):
            yield f"its {name}/{arity} hides the library's; load_facts can give it another name"
        unknown = {self._table.names[index] for index in self._unknown}
        if empty := +Counter({name: n for name, n in self._empty.items() if name in unknown}):
            where = comma_list(f"{count:,} in {name}" for name, count in empty.items())
            yield f"{counted(empty.total(), 'blank cell')}: {where}"
        if self._keys and self._keys.left_out:
            yield f"left out {counted(self._keys.left_out, 'row')} with a repeated key"


def _row_name(key_column: str, table: str) -> str:
    """Return what a sentence calls a row that it does not name, as in "some parcel"."""
    for name in (key_column.removesuffix("_id"), table):
        if re.fullmatch("[a-z]{3,}", name) and name not in NO_ROW_NAMES and not _is_plural(name):
            return name.title()
    return "Entry"


def _property_sentence(key: str, column: str, is_date: bool) -> str:
    """Return the sentence for a column's fact."""
    words = " ".join(column.lower().split("_"))
    if words == "born" and is_date:
        return f"{key} was born on Value"
    is_verb = reads_as_verb(words)
    return f"for {key}, {words} is Value" if is_verb else f"the {words} of {key} is Value"


def _is_plural(words: str) -> bool:
    return words in PLURALS or (words.endswith("s") and not words.endswith(("ss", "us", "is")))


def _with_article(name: str) -> str:
    """Return `an applicant` for applicant, and `one of the people` for people."""
    words = " ".join(name.lower().split("_"))
    if _is_plural(words):
        return f"one of the {words}"
    is_vowel = words.startswith(tuple("aeiou")) and not words.startswith(("us", "uni", "eu"))
    return f"{'an' if is_vowel else 'a'} {words}"


class KeyChecker:
    """Checks that each row has a key of its own. `policy` says which of two rows counts."""

    def __init__(self, table: Table, index: int, policy: str | None) -> None:
        self._table, self._index, self._policy = table, index, policy
        self._name = quote_atom(table.names[index])
        self._seen: set[Hashable] = set()
        self._to_come: Counter[Hashable] = Counter()
        self.left_out = 0
        if policy == "last":
            for block, _ in table.blocks():
                self._to_come.update(self._keys_in(block))

    def take(self, block: Block, may_be_empty: bool) -> Block:
        """Return the rows that count."""
        keys = self._keys_in(block)
        distinct = set(keys)
        if None in distinct and not may_be_empty:
            cause = f"the key {self._name} is empty"
            remedy = "fill it in, or count it as unknown with {}"
            line = block.lines[keys.index(None)]
            raise self._table.fail(line, cause, remedy, f"required([{self._name}])")
        if self._policy == "all" or (self._policy != "last" and self._take_new(keys, distinct)):
            return block
        chosen = [key is None or self._is_chosen(key) for key in keys]
        if self._policy is None and not all(chosen):
            raise self._repeated(block, chosen.index(False))
        self.left_out += chosen.count(False)
        return filter_rows(block, chosen)

    def firsts(self, block: Block) -> list[bool] | None:
        """Return which rows are the first to give facts about their key, or None if all are."""
        if self._policy != "all":
            return None
        keys = self._keys_in(block)
        return None if self._take_new(keys, set(keys)) else list(map(self._is_chosen, keys))

    def _take_new(self, keys: list[Any], distinct: set[Hashable]) -> bool:
        """Take all the keys at one stroke, unless one of them is repeated."""
        are_new = len(distinct) == len(keys) and self._seen.isdisjoint(keys)
        if are_new:
            self._seen |= distinct
        return are_new

    def _is_chosen(self, key: Hashable) -> bool:
        if self._policy == "last":
            self._to_come[key] -= 1
            return not self._to_come[key]
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _keys_in(self, block: Block) -> list[Any]:
        keys = block.columns[self._index]
        if {list, Compound}.isdisjoint(map(type, keys)):
            return keys
        return [(repr(key),) if isinstance(key, list | Compound) else key for key in keys]

    def _repeated(self, block: Block, at: int) -> TableError:
        key = self._keys_in(block)[at]
        earlier = next(
            each.lines[keys.index(key)]
            for each, _ in self._table.blocks()
            if key in (keys := self._keys_in(each))
        )
        value = quote_cell(write_term(term_of(block.columns[self._index][at])))
        cause = f"the key {self._name} is {value} again, as in row {earlier}"
        remedy = "mend it, or say which row counts with {}, or last or all"
        return self._table.fail(block.lines[at], cause, remedy, "repeated_keys(first)")
