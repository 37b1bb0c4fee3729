"""The arguments of `position` and `go`, read into values that the search can trust."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import chess

from chess_expert.errors import PositionError, quoted
from chess_expert.reading.fen import read_fen, require_possible_check

INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
TIMES = ("wtime", "btime", "winc", "binc", "movetime")  # in milliseconds
COUNTS = ("movestogo", "depth", "nodes", "mate")
KEYWORDS = {*TIMES, *COUNTS, "infinite", "ponder", "searchmoves"}
FALLBACK_SECONDS = 1.0  # for a `go` that meant to set a limit, and set none that can be used


@dataclass(frozen=True)
class Go:
    """What a search is asked for. Times are in seconds, and the clock is the mover's."""

    clock: float | None = None
    increment: float = 0.0
    moves_to_go: int | None = None
    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    moves: tuple[chess.Move, ...] = ()
    infinite: bool = False
    ponder: bool = False


def read_board(words: Sequence[str]) -> tuple[chess.Board, list[str]]:
    """Return the position that `position` sets up, and notes on what had to be mended."""
    end = words.index("moves") if "moves" in words else len(words)
    match words[:end]:
        case ["startpos"]:
            board, notes = chess.Board(), list[str]()
        case ["fen", placement, *rest] if "/" in placement:
            board, notes = read_fen(" ".join([placement, *rest]))
            require_possible_check(board)
        case _:
            raise PositionError("position takes 'startpos' or 'fen FEN', and then 'moves ...'")
    return played_on(board, words[end + 1 :]), notes


def played_on(board: chess.Board, words: Sequence[str]) -> chess.Board:
    for word in words:
        passes = word == "0000" and not board.is_check()
        move = chess.Move.null() if passes else legal_move(board, word)
        if move is None:
            raise PositionError(f"{quoted(word)} is not a legal move in {board.fen()}")
        board.push(move)
    return board


def legal_move(board: chess.Board, word: str) -> chess.Move | None:
    try:
        return board.parse_uci(word.lower()) or None
    except ValueError:
        return None


def read_go(words: Sequence[str], board: chess.Board) -> tuple[Go, list[str]]:
    """Return the request, and notes on the words that it had to do without."""
    numbers: dict[str, int] = {}
    moves: list[chess.Move] = []
    notes = []
    given = by_keyword(words)
    for keyword, values in given.items():
        if keyword == "searchmoves":
            found = {word: legal_move(board, word) for word in values}
            moves = list(dict.fromkeys(filter(None, found.values())))
            notes += [f"{quoted(word)} is not a legal move" for word in found if not found[word]]
            continue
        if keyword in TIMES or keyword in COUNTS:
            if not values or not INTEGER.fullmatch(values[0]):
                notes.append(f"{keyword} needs a whole number")
                continue
            numbers[keyword], values = max(int(values[0]), 0), values[1:]
        if values:
            notes.append(f"go does not know {quoted(' '.join(values))}")

    side = "w" if board.turn == chess.WHITE else "b"
    times = {name: numbers[name] / 1000 for name in TIMES if name in numbers}
    counts = {name: max(numbers[name], 1) for name in COUNTS if name in numbers}
    infinite = "infinite" in given
    if not infinite and not numbers.keys() & {f"{side}time", "movetime", "depth", "nodes", "mate"}:
        if given.keys() <= {"searchmoves", "ponder"}:
            infinite = True
        else:
            times["movetime"] = FALLBACK_SECONDS
            notes.append(f"go sets no limit for the side to move: taking {FALLBACK_SECONDS:g} s")
    request = Go(
        clock=times.get(f"{side}time"),
        increment=times.get(f"{side}inc", 0.0),
        moves_to_go=numbers.get("movestogo") or None,
        seconds=times.get("movetime"),
        depth=counts.get("depth"),
        nodes=counts.get("nodes"),
        mate=counts.get("mate"),
        moves=tuple(moves),
        infinite=infinite,
        ponder="ponder" in given,
    )
    return request, notes


def by_keyword(words: Sequence[str]) -> dict[str, list[str]]:
    """Return the words that follow each keyword. Those before the first stand under ''."""
    groups: dict[str, list[str]] = {}
    keyword = ""
    for word in words:
        if word in KEYWORDS:
            keyword = word
            groups[keyword] = []
        else:
            groups.setdefault(keyword, []).append(word)
    return groups
