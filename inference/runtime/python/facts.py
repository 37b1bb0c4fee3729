"""Add and remove facts that are given as rows of Python values or as a DataFrame."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Flag
from itertools import chain, islice
from operator import eq
from typing import Any, cast

from inference.error_messages import indicator_text
from inference.kernel.constants.layout import Pred, Route
from inference.program.extensions import Extension
from inference.program.python_values import as_term, fields_of, has_decimal, is_record
from inference.runtime.prepared_goals import SIMPLE
from inference.runtime.runtime import Runtime
from kb.data_values import Blank, UnknownCell
from kb.errors import NotATerm, UsageError
from kb.terms import Compound, Term, Var, compound
from kb.writer import show

BATCH = 4096  # rows
WITH_FLOATS = SIMPLE | {float}
LARGEST_WHOLE = 2.0**53  # above which a float may have lost the last digits of an integer
Row = tuple[Any, ...]


class KeyOrders(Extension):
    """Remembers the order of the field names with which each predicate's rows were first given."""

    def __init__(self, runtime: Runtime) -> None:
        self.by_name: dict[tuple[str, frozenset[object]], list[object]] = {}


def tell(runtime: Runtime, name: str, values: Row) -> None:
    """Add a fact. A lone dataclass or mapping is the whole row."""
    is_exact = False
    if not _are_terms(runtime, values):
        values = _spread(runtime, name, values)
        is_exact = runtime.decimals.decision is None and has_decimal(values)
        values = tuple([_cell(runtime, value, is_exact) for value in values])
        if None in values:
            tell_all(runtime, name, [values])
            return
    _admit(runtime, name, len(values), is_exact)
    runtime.add_clause(Compound(name, values) if values else name, "user")


def tell_all(runtime: Runtime, name: str, rows: Iterable[Any]) -> int:
    """Add a fact for each row, and return how many.

    Rows are fetched between additions, so the iterator that yields them may query the engine.
    """
    count, names = 0, list[str]()
    if _is_pandas(rows) and hasattr(rows, "reset_index"):
        rows, names = _frame_rows(runtime, name, rows)
    for batch in _batches(runtime, name, rows, is_pandas=bool(names) or _is_pandas(rows)):
        columns: list[Any] = list(zip(*batch, strict=True))
        odd = [place for place, column in enumerate(columns) if not _are_terms(runtime, column)]
        is_exact = runtime.decimals.decision is None and has_decimal([columns[at] for at in odd])
        for place in odd:
            cells, columns[place] = columns[place], []
            try:
                columns[place].extend(_cell(runtime, cell, is_exact) for cell in cells)
            except NotATerm as error:
                raise NotATerm(f"row {count + len(columns[place]) + 1}: {error}") from None
        batch = list(zip(*columns, strict=True)) if odd else batch
        pred = _admit(runtime, name, len(columns), is_exact)
        for note in runtime.hooks.table_added if len(names) == len(columns) else ():
            note(pred, names)
        for admit in runtime.hooks.before_rows:
            admit(pred, batch)
        runtime.add_facts(
            name, [_with_blanks(runtime, name, names, x) for x in batch] if odd else batch
        )
        count += len(batch)
    if names and not runtime.running:
        runtime.check_program()
    return count


def retract(runtime: Runtime, name: str, values: Row) -> int:
    """Remove the facts that match, where `...` matches anything, and return how many."""
    values = _spread(runtime, name, values)
    pred = _admit(runtime, name, len(values))
    before = runtime.store.get(pred, Pred.LIVE)
    with runtime.decimals.exactly(has_decimal(values) or runtime.decimals.is_about(name)):
        parts = [Var() if each is ... else as_term(each, runtime.db.is_exact) for each in values]
        head = Compound(name, tuple(parts)) if parts else name
        removing, count = compound(":", "user", compound("retract", head)), Var()
        if runtime.db.may_be_unknown:
            removing = compound("$truth", removing, "true")
        found = runtime.once(compound("aggregate_all", "count", removing, count), "system", [count])
    assert found and isinstance(found[0], int)
    return max(found[0], before - runtime.store.get(pred, Pred.LIVE))  # some may be uncertain


def _admit(runtime: Runtime, name: str, arity: int, is_exact: bool = False) -> int:
    """Return the predicate for some facts, after checking its arity and noting exact decimals."""
    pred = runtime.store.record("user", name, arity)
    if runtime.store.routed(pred, Route.UNDEFINED) and pred not in runtime.linker.imported:
        _check_arity(runtime, name, arity)
    if is_exact:
        runtime.decimals.mark_exact(runtime.linker.writable(pred))
    return pred


def _check_arity(runtime: Runtime, name: str, arity: int) -> None:
    """Refuse facts that nothing would read, as the program uses their name at another arity."""
    store, linker = runtime.store, runtime.linker
    known = {
        size
        for (other_name, size), other in store.defined("user").items()
        if other_name == name and (other in linker.dynamic or not linker.is_dynamic(other))
    }
    known.update(size for other_name, size in runtime.graph.called_names() if other_name == name)
    if known and arity not in known:
        others = " and ".join(indicator_text((name, each)) for each in sorted(known))
        raise UsageError(
            f"the program knows {others}, so {indicator_text((name, arity))} would never be read; "
            f"give it that many values, or if this is meant, first call declare({name!r}, {arity})"
        )


def _spread(runtime: Runtime, name: str, values: Row) -> Row:
    is_row = len(values) == 1 and (isinstance(values[0], Mapping) or is_record(values[0]))
    return next(_shaped(runtime, name, values)) if is_row else values


def _are_terms(runtime: Runtime, values: Sequence[Any]) -> bool:
    """Tell quickly whether values can be stored as they are."""
    kinds = set(map(type, values))
    if kinds <= SIMPLE:
        return True
    return kinds <= WITH_FLOATS and not runtime.db.is_exact and all(map(eq, values, values))


def _cell(runtime: Runtime, value: Any, is_exact: bool) -> Term | None:
    if type(value) in SIMPLE:
        return cast(Term, value)
    is_nan = _is_float(type(value)) and value != value
    if is_nan or value is None or type(value).__name__ in ("NAType", "NaTType"):  # pandas' own
        return None
    return as_term(value, is_exact or runtime.db.is_exact)


def _with_blanks(runtime: Runtime, name: str, columns: list[str], row: Row) -> Row:
    """Return a row with an unknown value for each None."""
    if None not in row:
        return row
    fact = f"{name}({', '.join('_' if each is None else show(each) for each in row)})"
    words = columns if len(columns) == len(row) else [f"value {n + 1}" for n in range(len(row))]
    return tuple(
        Blank(next(runtime.unknowns.blank_numbers), UnknownCell(word, fact)) if it is None else it
        for word, it in zip(words, row, strict=True)
    )


def _is_float(kind: type) -> bool:
    return kind.__name__.startswith("float")  # NumPy's are float32 and the like


def _is_pandas(rows: object) -> bool:
    return type(rows).__module__.startswith("pandas")


def _batches(
    runtime: Runtime, name: str, rows: Iterable[Any], is_pandas: bool
) -> Iterator[list[Row]]:
    """Yield rows as tuples of one length, a few thousand at a time."""
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise UsageError(f"rows are wanted, as a list of tuples is, and not {rows!r:.60}")
    shaped = _shaped(runtime, name, rows)
    while batch := list(islice(shaped, BATCH)):
        if any(map(_is_float, set(map(type, chain.from_iterable(batch))))):
            break
        yield batch
    rest = _with_integers([*batch, *shaped], is_pandas)
    while batch := list(islice(rest, BATCH)):
        yield batch


def _frame_rows(runtime: Runtime, name: str, frame: Any) -> tuple[Iterable[Any], list[str]]:
    """Return the rows and column names of a DataFrame or a Series. A named index is data too."""
    named = [
        level for level in frame.index.names if level not in (None, *getattr(frame, "columns", ()))
    ]
    frame = frame.reset_index(level=named) if named else frame
    if frame.ndim == 1:
        return frame, [str(frame.name or name)]
    if frame.columns.is_unique:
        frame = frame[_in_order(runtime, name, [*frame.columns])]
    # Iterating a column would pad a short float with digits that it never had.
    columns = [it.to_numpy() if it.dtype == "float32" else it for _, it in frame.items()]
    return zip(*columns, strict=True), [*map(str, frame.columns)]


def _in_order(runtime: Runtime, name: str, keys: list[Any]) -> list[Any]:
    """Return the names of a row's values in the order in which its facts first had them."""
    return KeyOrders.of(runtime).by_name.setdefault((name, frozenset(keys)), keys)


def _with_integers(rows: list[Row], is_pandas: bool) -> Iterator[Row]:
    """Turn a column of whole floats back into the integers that pandas made it of.

    It does that to a column with a missing value, which may have been dropped since.
    """
    columns: list[Any] = list(zip(*rows, strict=True))
    for place, column in enumerate(columns):
        kinds = set(filter(_is_float, set(map(type, column))))
        floats = [value for value in column if type(value) in kinds] if kinds else []
        numbers = [value for value in floats if value == value]
        may_be_padded = is_pandas or len(numbers) < len(floats)
        if kinds and may_be_padded and all(float(number).is_integer() for number in numbers):
            if any(abs(number) > LARGEST_WHOLE for number in numbers):
                raise UsageError(
                    f"column {place + 1} has whole numbers that are too large for the floats "
                    "that hold them; give it the dtype Int64 or str before anything is missing"
                )
            columns[place] = [int(x) if type(x) in kinds and x == x else x for x in column]
    return zip(*columns, strict=True)


def _shaped(runtime: Runtime, name: str, rows: Iterable[Any]) -> Iterator[Row]:
    keys: list[Any] = []
    width = -1
    for number, row in enumerate(rows, 1):
        if type(row) is not tuple:
            row = fields_of(row) if is_record(row) else row
            if isinstance(row, Mapping):
                keys = keys or _in_order(runtime, name, [*row])
                if len(row) != len(keys) or not all(key in row for key in keys):
                    raise UsageError(
                        f"row {number} has the keys {[*row]}, but the first has {keys}"
                    )
                row = [row[key] for key in keys]
            row = _values(row)
        if len(row) != width:
            if width >= 0:
                raise UsageError(f"row {number} has {len(row)} values, but the first has {width}")
            width = len(row)
        yield row


def _values(row: Any) -> Row:
    """Return a row as a tuple. A value that is not a sequence is a row of one value."""
    if isinstance(row, Iterable) and not isinstance(row, str | bytes | Flag):
        return tuple(row)
    return (row,)
