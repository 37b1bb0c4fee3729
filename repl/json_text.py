"""JSON text for values of any depth, with every figure of an exact decimal."""

import json
from collections.abc import Iterator
from itertools import count

from kb.numerals import DecimalFraction

ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)


def json_line(value: object) -> str:
    """Return `value` as one line of JSON."""
    try:
        return ENCODER.encode(value)
    except (RecursionError, TypeError):
        return "".join(_pieces(value))


def _pieces(value: object) -> Iterator[str]:
    """Yield what `json.dumps` would write, with a stack of our own in place of its recursion."""
    # Each open container: what closes it, and its remaining (position, key text, value) entries.
    stack: list[tuple[str, Iterator[tuple[int, str, object]]]] = [("", iter([(0, "", value)]))]
    while stack:
        closer, entries = stack[-1]
        entry = next(entries, None)
        if entry is None:
            stack.pop()
            yield closer
            continue
        position, key, value = entry
        yield f", {key}" if position else key
        if isinstance(value, dict):
            keys = [f"{json_line(name)}: " for name in value]
            stack.append(("}", zip(count(), keys, value.values())))
            yield "{"
        elif isinstance(value, list | tuple):
            stack.append(("]", zip(count(), [""] * len(value), value)))
            yield "["
        elif type(value) is DecimalFraction:
            yield str(value)
        else:
            yield ENCODER.encode(value)
