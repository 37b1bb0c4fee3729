"""Parse the options of `load_facts`, which settle whatever a file leaves open."""

import codecs
from typing import Any, NamedTuple, TypeAlias

from kb.errors import HornbookError
from kb.support.did_you_mean import did_you_mean
from kb.support.name_normalising import fold_spelling
from kb.terms import Compound, String, Term

ColumnReference: TypeAlias = str | int  # a column's name, its header, or its position from 1
ColumnType: TypeAlias = str | tuple[str, ...]  # its name, or the words of `one_of`
DATE_ORDERS = ("dmy", "mdy", "ymd")
TEXT_TYPES = ("text", "lowercase", "verbatim")
TYPES = (*TEXT_TYPES, "integer", "decimal", "float", "number", "boolean", "date", "skip")
NAMED_CHARACTERS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "point": "."}
EXAMPLES = {
    "key": "key(id)",
    "columns": f"columns([Column:Type]), where a Type is {', '.join(TYPES)}, date(dmy) "
    "or one_of([word, ...]), whose words differ in more than case or spacing",
    "required": "required([income, born])",
    "optional": "optional([guarantor, flag])",
    "rename": "rename([length:size, 3:phone])",
    "prefix": "prefix(shop_)",
    "repeated_keys": "repeated_keys(first), or last or all",
    "header": "header(3) or header(none)",
    "last_row": "last_row(120)",
    "ragged": "ragged(pad) or ragged(skip)",
    "separator": "separator(';') or separator(tab)",
    "quote": "quote('\\'') or quote(none)",
    "encoding": "encoding('windows-1250'), or any other that Python knows",
    "sheet": "sheet('Sales 2026') or sheet(2)",
    "table": "table(orders)",
    "blank": "blank(['N/A', '-'])",
    "decimal_mark": "decimal_mark(comma) or decimal_mark(point)",
    "date_order": "date_order(dmy), or mdy or ymd",
    "years_from": "years_from(1930)",
}


class BadOption(HornbookError):
    """An option that `load_facts` does not have. Its text says what to write."""

    def __init__(self, option: Term, remedy: str) -> None:
        super().__init__(remedy)
        self.option = option


class Options(NamedTuple):
    """How to read a table. None leaves the choice to the reader, and `header` 0 means none.

    A type in `columns` is one of TYPES, one of ORDERS for a date in that order, or some words.
    Without `exact`, numbers with a fraction are floats.
    """

    key: ColumnReference | None = None
    columns: tuple[tuple[ColumnReference, ColumnType], ...] = ()
    required: tuple[ColumnReference, ...] = ()
    optional: tuple[ColumnReference, ...] = ()
    rename: tuple[tuple[ColumnReference, str], ...] = ()
    prefix: str = ""
    repeated_keys: str | None = None
    header: int | None = None
    last_row: int | None = None
    ragged: str | None = None
    separator: str | None = None
    quote: str = '"'
    encoding: str | None = None
    table: ColumnReference | None = None
    blank: tuple[str, ...] = ()
    decimal_mark: str | None = None
    date_order: str | None = None
    years_from: int | None = None
    exact: bool = True


def read_options(terms: list[Term]) -> Options:
    """Return the options in a list. Those that take a list add up."""
    options = Options()
    lists = {name for name, default in Options._field_defaults.items() if default == ()}
    for term in terms:
        name = term.functor if isinstance(term, Compound) else str(term)
        if name not in EXAMPLES:
            raise BadOption(term, _nearest(name))
        try:
            if not isinstance(term, Compound) or len(term.args) != 1:
                raise ValueError
            value = _value(name, _plain(term.args[0]))
        except (ValueError, LookupError):
            raise BadOption(term, f"write it as {EXAMPLES[name]}") from None
        name = "table" if name == "sheet" else name
        value = getattr(options, name) + value if name in lists else value
        options = options._replace(**{name: value})
    return options


def _nearest(name: str) -> str:
    return did_you_mean(name, EXAMPLES) or f"there are {', '.join(EXAMPLES)}"


def _plain(term: Term) -> Term:
    return term.text if isinstance(term, String) else term


def _value(name: str, value: Term) -> Any:
    match name, value:
        case "key" | "sheet" | "table", _:
            return _reference(value)
        case "required" | "optional", _:
            return tuple(map(_reference, _items(value)))
        case "blank", _ if all(isinstance(each, str | int) for each in _items(value)):
            return tuple(str(each).strip() for each in _items(value))
        case "columns" | "rename", _:
            return tuple(_pair(name, each) for each in _items(value))
        case "header", "none" | "false":
            return 0
        case "header", "true":
            return 1
        case "header" | "last_row" | "years_from", int(number) if number > 0:
            return number
        case "quote", "none":
            return ""
        case "separator" | "quote" | "decimal_mark", str(text):
            return _character(name, NAMED_CHARACTERS.get(text, text))
        case "encoding", str(text):
            "".encode(text)  # which refuses the codecs that are not for text
            return codecs.lookup(text).name
        case "date_order", str(order) if order in DATE_ORDERS:
            return order
        case (
            ("prefix", str())
            | ("repeated_keys", "first" | "last" | "all")
            | ("ragged", "pad" | "skip")
        ):
            return value
    raise ValueError


def _items(value: Term) -> list[Term]:
    return [_plain(each) for each in value] if isinstance(value, list) else [value]


def _reference(value: Term) -> ColumnReference:
    if isinstance(value, str) or (isinstance(value, int) and value > 0):
        return value
    raise ValueError


def _pair(name: str, pair: Term) -> tuple[ColumnReference, ColumnType]:
    match name, pair:
        case "columns", Compound(":", (column, Compound("one_of", (list(words),)))):
            return _reference(_plain(column)), _words(words)
        case "columns", Compound(":", (column, Compound("date", (str(said),)))) if (
            said in DATE_ORDERS
        ):
            pass
        case "columns", Compound(":", (column, "atom")):
            said = "text"
        case _, Compound(":", (column, str(said))) if said in TYPES or (said and name == "rename"):
            pass
        case _:
            raise ValueError
    return _reference(_plain(column)), said


def _words(terms: list[Term]) -> tuple[str, ...]:
    words = tuple(word for word in _items(terms) if isinstance(word, str))
    if not words or len({*map(fold_spelling, words)}) < len(terms):
        raise ValueError
    return words


def _character(name: str, text: str) -> str:
    if len(text) != 1 or text in "\r\n\0" or (name == "decimal_mark" and text not in ",."):
        raise ValueError
    return text
