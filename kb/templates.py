"""Parse the sentences of doc comments into fixed words and the fields that values fill in.

Person earns Amount a month                   bare names are fields
I paid {Amount:money(EUR)} to {Person}        with braces, only those are
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from kb.support.lazy_patterns import lazy_pattern

MOST_KEPT = 4096  # parsed sentences
BRACED = lazy_pattern(r"\{\s*(?P<name>[^\W\d]\w*)\s*(?::(?P<format>[^{}]*))?\}")
FORMAT = lazy_pattern(r"\s*(\w+)\s*(?:\((.*)\))?\s*")


class Field(NamedTuple):
    """A place for a value, such as `{Count:plural(child, children)}`, which is its `written`."""

    name: str
    written: str
    format: str | None = None
    options: tuple[str, ...] = ()


def braced_fields(template: str) -> list[Field]:
    """Return the fields in braces, whether or not there is a value of that name."""
    return [_field(found) for found in BRACED.finditer(template) if _is_field(found)]


@lru_cache(maxsize=MOST_KEPT)
def parse_template(template: str, names: tuple[str, ...]) -> tuple[str | Field, ...]:
    """Return the fixed words of a sentence, with a field for one of `names` between each two."""
    if braced_fields(template):
        places = [(found, _field(found)) for found in BRACED.finditer(template)]
    else:
        places = [(word, Field(word[0], word[0])) for word in re.finditer(r"\w+", template)]
    pieces: list[str | Field] = []
    start = 0
    for found, field in places:
        if field.name in names:
            pieces += template[start : found.start()], field
            start = found.end()
    return *pieces, template[start:]


def fields_of(template: str, names: tuple[str, ...]) -> list[Field]:
    """Return the fields of a sentence that are filled in."""
    return [piece for piece in parse_template(template, names) if isinstance(piece, Field)]


def fill_sentence(template: str, values: Mapping[str, str]) -> str:
    """Fill in a sentence with values that are in words already."""
    pieces = parse_template(template, tuple(values))
    return "".join(piece if isinstance(piece, str) else values[piece.name] for piece in pieces)


def _is_field(found: re.Match[str]) -> bool:
    """Tell a field from a term such as `{a}`."""
    return not found["name"][0].islower() or found["format"] is not None


def _field(found: re.Match[str]) -> Field:
    if found["format"] is None:
        return Field(found["name"], found[0])
    call = FORMAT.fullmatch(found["format"])
    if call is None:
        return Field(found["name"], found[0], found["format"].strip())
    options = tuple(each.strip().strip("'\"") for each in call[2].split(",")) if call[2] else ()
    return Field(found["name"], found[0], call[1], options)
