"""Adding and removing facts that are given as rows of Python values."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Flag
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, Any

from inference.kernel.codes.layout import Route
from inference.messages import indicator_text
from inference.python.values import as_term, field_values, has_decimal, is_record
from inference.questions import SIMPLE
from kb.data.batches import BLANK
from kb.errors import NotATerm, UsageError
from kb.terms import Compound, Term, Var, compound

if TYPE_CHECKING:
    from inference.runtime import Runtime

BATCH = 4096  # rows
LARGEST_WHOLE = 2.0**53  # above which a float may have lost the last digits of an integer
Row = tuple[Any, ...]


def tell(runtime: "Runtime", name: str, values: Row) -> None:
    """Add a fact. A lone dataclass or mapping is the whole row."""
    if not SIMPLE.issuperset(map(type, values)):
        values = _spread(values)
    _check_arity(runtime, name, len(values))
    if not SIMPLE.issuperset(map(type, values)):
        is_exact = runtime.decimals.decision is None and has_decimal(values)
        values = _terms(runtime, values, is_exact)
        if is_exact:
            _hold(runtime, name, len(values))
    runtime.add_clause(Compound(name, values) if values else name, "user")


def tell_all(runtime: "Runtime", name: str, rows: Iterable[Any]) -> int:
    """Rows are fetched between additions, so whatever yields them may ask the engine."""
    count = 0
    for batch in _batches(rows):
        _check_arity(runtime, name, len(batch[0]))
        if not SIMPLE.issuperset(map(type, chain.from_iterable(batch))):
            is_exact = runtime.decimals.decision is None and has_decimal(batch)
            for number, row in enumerate(batch):
                try:
                    batch[number] = _terms(runtime, row, is_exact)
                except NotATerm as error:
                    raise NotATerm(f"row {count + number + 1}: {error}") from None
            if is_exact:
                _hold(runtime, name, len(batch[0]))
        if runtime.joins:
            runtime.joins.admit_rows(runtime.store.record("user", name, len(batch[0])), batch)
        runtime.add_facts(name, batch, repeat(0), "user")
        count += len(batch)
    return count


def retract(runtime: "Runtime", name: str, values: Row) -> int:
    """Remove the facts that match, where `...` matches anything, and return how many."""
    values = _spread(values)
    _check_arity(runtime, name, len(values))
    with runtime.decimals.exactly(has_decimal(values) or runtime.decimals.is_about(name)):
        parts = [Var() if each is ... else as_term(each, runtime.db.is_exact) for each in values]
        head = Compound(name, tuple(parts)) if parts else name
        removing, count = compound(":", "user", compound("retract", head)), Var()
        found = runtime.once(compound("aggregate_all", "count", removing, count), "system", [count])
    assert found and isinstance(found[0], int)
    return found[0]


def _hold(runtime: "Runtime", name: str, arity: int) -> None:
    runtime.decimals.hold(runtime.linker.writable(runtime.store.record("user", name, arity)))


def _check_arity(runtime: "Runtime", name: str, arity: int) -> None:
    """Refuse facts that nothing would read, since the program knows their name in another size."""
    store, linker = runtime.store, runtime.linker
    pred = store.record("user", name, arity)
    if not store.routed(pred, Route.UNDEFINED) or pred in linker.imported:
        return
    known = {
        size
        for (other_name, size), other in store.defined("user").items()
        if other_name == name and (other in linker.dynamic or not linker.is_dynamic(other))
    }
    known.update(size for other_name, size in runtime.called() if other_name == name)
    if known and arity not in known:
        others = " and ".join(indicator_text((name, each)) for each in sorted(known))
        raise UsageError(
            f"the program knows {others}, so {indicator_text((name, arity))} would never be read; "
            f"give it that many values, or if this is meant, first call declare({name!r}, {arity})"
        )


def _spread(values: Row) -> Row:
    if len(values) == 1 and isinstance(values[0], Mapping):
        return tuple(values[0].values())
    return field_values(values[0]) if len(values) == 1 and is_record(values[0]) else values


def _terms(runtime: "Runtime", row: Row, is_exact: bool) -> tuple[Term, ...]:
    blanks, is_exact = runtime.origins.blanks, is_exact or runtime.db.is_exact
    return tuple(
        [
            value
            if type(value) in SIMPLE
            else compound(BLANK, next(blanks))
            if _is_missing(value)
            else as_term(value, is_exact)
            for value in row
        ]
    )


def _is_missing(value: object) -> bool:
    return _is_nan(value) or value is None or type(value).__name__ in ("NAType", "NaTType")


def _is_nan(value: object) -> bool:
    return _is_float(value) and value != value


def _is_float(value: object) -> bool:
    return type(value).__name__.startswith("float")  # NumPy's are float32 and the like


def _batches(rows: Iterable[Any]) -> Iterator[list[Row]]:
    """Yield rows as tuples of one length, a few thousand at a time."""
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise UsageError(f"rows are wanted, as a list of tuples is, and not {rows!r:.60}")
    is_pandas = type(rows).__module__.startswith("pandas")
    if hasattr(rows, "itertuples"):  # a DataFrame would give the names of its columns
        rows = rows.itertuples(index=False, name=None)
    shaped = _shaped(rows)
    while batch := list(islice(shaped, BATCH)):
        if any(map(_is_float, chain.from_iterable(batch))):
            break
        yield batch
    rest = _with_integers([*batch, *shaped], is_pandas)
    while batch := list(islice(rest, BATCH)):
        yield batch


def _with_integers(rows: list[Row], is_pandas: bool) -> Iterator[Row]:
    """Turn a column of whole floats back into the integers that pandas made it of.

    It does that to a column with a missing value, which may have been dropped since.
    """
    columns: list[Any] = list(zip(*rows, strict=True))
    for place, column in enumerate(columns):
        floats = [value for value in column if _is_float(value)]
        numbers = [value for value in floats if value == value]
        may_be_padded = is_pandas or len(numbers) < len(floats)
        if may_be_padded and all(float(number).is_integer() for number in numbers):
            if any(abs(number) > LARGEST_WHOLE for number in numbers):
                raise UsageError(
                    f"column {place + 1} has whole numbers that are too large for the floats "
                    "that hold them; give it the dtype Int64 or str before anything is missing"
                )
            columns[place] = [int(x) if _is_float(x) and x == x else x for x in column]
    return zip(*columns, strict=True)


def _shaped(rows: Iterable[Any]) -> Iterator[Row]:
    keys: list[Any] = []
    width = -1
    for number, row in enumerate(rows, 1):
        if type(row) is not tuple:
            if isinstance(row, Mapping):
                keys = keys or list(row)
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
    """A value that is no sequence is a row of one."""
    if isinstance(row, Iterable) and not isinstance(row, str | bytes | Flag):
        return tuple(row)
    return field_values(row) if is_record(row) else (row,)
