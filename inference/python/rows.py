"""Adding facts from rows of Python values."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, Any

from kb.data.batches import BLANK
from kb.errors import NotATerm, UsageError
from kb.terms import compound

if TYPE_CHECKING:
    from inference.runtime import Runtime

BATCH = 4096  # rows


def tell_all(runtime: "Runtime", name: str, rows: Iterable[Any]) -> int:
    """Rows are fetched between additions, so whatever yields them may ask the engine."""
    count = 0
    for batch in _batches(rows):
        left = iter(_with_blanks(batch, runtime.origins.blanks))
        count += len(batch)
        try:
            runtime.add_facts(name, left, repeat(0), "user")
        except NotATerm as error:
            raise NotATerm(f"row {count - len([*left])}: {error}") from None
    return count


def _with_blanks(batch: list[tuple[Any, ...]], numbers: Iterator[int]) -> list[tuple[Any, ...]]:
    if set(map(type, chain.from_iterable(batch))) <= {str, int}:
        return batch
    return [
        tuple([compound(BLANK, next(numbers)) if _is_missing(value) else value for value in row])
        for row in batch
    ]


def _is_missing(value: object) -> bool:
    if isinstance(value, float):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")  # pandas' own


def _batches(rows: Iterable[Any]) -> Iterator[list[tuple[Any, ...]]]:
    """Yield rows as tuples of one length, a few thousand at a time."""
    if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
        raise UsageError(f"rows are wanted, as a list of tuples is, and not {rows!r:.60}")
    if hasattr(rows, "itertuples"):  # a DataFrame would give the names of its columns
        rows = rows.itertuples(index=False, name=None)
    shaped = _shaped(rows)
    while batch := list(islice(shaped, BATCH)):
        yield batch


def _shaped(rows: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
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


def _values(row: Any) -> tuple[Any, ...]:
    """A value that is no sequence is a row of one."""
    if isinstance(row, Iterable) and not isinstance(row, str | bytes):
        return tuple(row)
    if is_dataclass(row) and not type(row).__module__.startswith("kb."):
        return tuple(getattr(row, field.name) for field in fields(row))
    return (row,)
