"""The positions of named lines, each with its name, its plans and the moves known from it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

import chess

from chess_expert.errors import PositionError
from chess_expert.openings.lines import NamedLine
from chess_expert.reading import read_move

NOT_A_MOVE = re.compile(r"\{[^}]*\}|(?<![\w-])\d+ ?[.…]+|(?<!\S)(?:1-0|0-1|1/2-1/2|\*|\d+)(?!\S)")
BOOKS = "repertoire", "table"


@dataclass
class Atlas:
    """Plain data, which JSON can hold. Positions go by `key_of`, and lines by their number."""

    names: list[list[str]] = field(default_factory=list)  # of each line: ECO, name, two plans
    named: dict[str, int] = field(default_factory=dict)  # the line that names a position
    planned: dict[str, int] = field(default_factory=dict)  # the line whose plans hold in it
    moves: dict[str, dict[str, str]] = field(default_factory=dict)  # by book: UCI, best first


def key_of(board: chess.Board) -> str:
    """En passant is left out, so that a last double step does not hide a transposition."""
    kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    state = *kinds, board.occupied_co[chess.WHITE], board.turn, board.castling_rights
    return blake2b(repr(state).encode(), digest_size=8).hexdigest()


class Walker:
    """Plays lines out. Most start alike, so each step is worked out once."""

    def __init__(self) -> None:
        self.start = key_of(chess.Board())
        self._initial = chess.Board()
        self._steps: dict[tuple[int, str], tuple[str, str, chess.Board]] = {}

    def walk(self, line: NamedLine) -> tuple[list[str], list[str], int]:
        """Return a line's positions and moves, and how many of the moves earn its name."""
        naming, sequel = (NOT_A_MOVE.sub(" ", text).split() for text in (line.moves, line.sequel))
        if not naming:
            raise PositionError(f"{line.place}: {line.name} has no moves")
        board, keys, moves = self._initial, [self.start], []
        for word in naming + sequel:
            step = id(board), word
            if step not in self._steps:
                self._steps[step] = self._step(board, word, line)
            move, key, board = self._steps[step]
            keys.append(key)
            moves.append(move)
        return keys, moves, len(naming)

    def _step(self, board: chess.Board, word: str, line: NamedLine) -> tuple[str, str, chess.Board]:
        try:
            move = read_move(board, word)
        except PositionError as error:
            where = f"{line.place}: in {line.name}, at move {board.fullmove_number}"
            raise PositionError(f"{where}: {error}") from None
        after = board.copy(stack=False)
        after.push(move)
        return move.uci(), key_of(after), after


def charted(lines: Iterable[NamedLine]) -> Atlas:
    """Of two lines that name one position, the earlier wins."""
    walker, atlas = Walker(), Atlas()
    paths, names, plans = [], dict[str, int](), dict[str, int]()
    counts: dict[str, dict[str, dict[str, int]]] = {book: {} for book in BOOKS}
    for number, line in enumerate(lines):
        keys, moves, naming = walker.walk(line)
        paths.append(keys)
        atlas.names.append([line.eco, line.name, line.white, line.black])
        names.setdefault(keys[naming], number)
        if line.white or line.black:
            plans.setdefault(keys[naming], number)
        for key, move in zip(keys, moves, strict=False):
            known = counts[line.book].setdefault(key, {})
            known[move] = known.get(move, 0) + 1
    atlas.named, atlas.planned = handed_down(names, paths), handed_down(plans, paths)
    for book, positions in counts.items():
        atlas.moves[book] = {key: " ".join(ranked(x, book)) for key, x in positions.items()}
    return atlas


def ranked(counts: dict[str, int], book: str) -> Iterator[str]:
    """A repertoire's first line is its main one. Otherwise a move with more lines comes first."""
    moves = list(counts)
    if book == "repertoire":
        yield moves.pop(0)
    yield from sorted(moves, key=lambda move: -counts[move])


def handed_down(labels: dict[str, int], paths: list[list[str]]) -> dict[str, int]:
    """Give each position the nearest label on any path to it, and never one that lies ahead."""
    nearest: dict[str, tuple[int, int]] = {}
    for path in paths:
        label, plies = None, 0
        for key in path:
            label, plies = (labels[key], 0) if key in labels else (label, plies + 1)
            if label is not None and (key not in nearest or plies < nearest[key][0]):
                nearest[key] = plies, label
    return {key: label for key, (_, label) in nearest.items()}
