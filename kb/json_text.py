"""Write a value as JSON text, at any depth and with every figure of an exact decimal."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count

from kb.numerals import DecimalFraction
from kb.support import deferred


def json_line(value: object) -> str:
    """Return a value of any depth as one line of JSON, with every figure of an exact decimal."""
    try:
        return _json_encoder()(value)
    except (RecursionError, TypeError):
        return "".join(_json_pieces(value))


@cache
def _json_encoder() -> Callable[[object], str]:
    return deferred.json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _json_pieces(value: object) -> Iterator[str]:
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
            yield _json_encoder()(value)
