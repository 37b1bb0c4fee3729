"""Named lines of play, from `opening/6` facts or from a table such as Lichess's."""

import csv
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chess_expert.errors import PositionError
from inference import Engine
from kb.terms import Compound, String

FACT = "opening", 6
FORM = 'opening(Eco, "Name", "Moves", "MainLine", "White\'s plan", "Black\'s plan")'
COLUMNS = {"eco": "eco", "name": "name", "opening": "name", "pgn": "pgn", "moves": "pgn"}
DELIMITERS = "\t,;|"


class NamedLine(NamedTuple):
    """`moves` earn the name, and `sequel` goes on from there. Only a table has no plans."""

    place: str
    book: str  # repertoire or table
    eco: str
    name: str
    moves: str
    sequel: str = ""
    white: str = ""
    black: str = ""


def facts_in(engine: Engine) -> Iterator[NamedLine]:
    for clause in engine.clauses(*FACT):
        place, fact = clause.source or "opening/6", clause.term
        parts = fact.args if isinstance(fact, Compound) and fact.functor == FACT[0] else ()
        texts = [part.text if isinstance(part, String) else part for part in parts]
        words = [" ".join(text.split()) for text in texts if isinstance(text, str)]
        if len(words) != FACT[1] or not words[1]:
            raise PositionError(f"{place}: an opening is a fact of six quoted texts: {FORM}")
        eco, name, moves, sequel, white, black = words
        yield NamedLine(
            place, "repertoire", eco, name, moves, sequel, white.rstrip("."), black.rstrip(".")
        )


def rows_in(lines: Sequence[str], file: str) -> Iterator[NamedLine]:
    """Read the rows below the header, which may come again where tables were joined."""
    start, delimiter, header = header_of(lines, file)
    places = [header.index(column) for column in ("eco", "name", "pgn")]
    rows = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    found = False
    try:
        for row in rows:
            place, cells = f"{file}:{start + rows.line_num}", [" ".join(x.split()) for x in row]
            if not any(cells) or cells[0].startswith(("#", "```")) or columns(cells) == header:
                continue
            eco, name, moves = (cells[at] if at < len(cells) else "" for at in places)
            if not (name and moves):
                raise PositionError(f"{place}: the row has no {'moves' if name else 'name'}")
            found = True
            yield NamedLine(place, "table", eco, name, moves)
    except csv.Error as error:
        raise PositionError(f"{file}:{start + rows.line_num}: {error}") from None
    if not found:
        raise PositionError(f"{file} has no openings below its header")


def header_of(lines: Sequence[str], file: str) -> tuple[int, str, list[str]]:
    """Return the header's line number, its delimiter and its columns."""
    for number, line in enumerate(lines, 1):
        for delimiter in DELIMITERS:
            header = columns(line.split(delimiter))
            if {*COLUMNS.values()} <= {*header}:
                return number, delimiter, header
    raise PositionError(
        f"{file} is not a table of openings: it needs a header with the columns eco, name and pgn"
    )


def columns(cells: Sequence[str]) -> list[str]:
    return [COLUMNS.get(cell.strip().strip('"').strip().lower(), "") for cell in cells]
