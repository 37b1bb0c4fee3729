"""Read UCI commands: the queue of those that wait, and the arguments of each."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from queue import SimpleQueue
from time import monotonic

import chess

from chess_expert.errors import PositionError, quoted
from chess_expert.notation.fen import read_fen, require_possible_check
from chess_expert.search.verifiers.choice import MAX_THREADS
from kb.errors import HornbookError

END = "end of input"  # no line can hold this name, since it is more than one word
UNKNOWN = "unknown command"
NAMES = {
    *("uci", "debug", "isready", "setoption", "register", "ucinewgame"),
    *("position", "go", "stop", "ponderhit", "quit"),
}

INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
TIMES = ("wtime", "btime", "winc", "binc", "movetime")  # in milliseconds
COUNTS = ("movestogo", "depth", "nodes", "mate")
KEYWORDS = {*TIMES, *COUNTS, "infinite", "ponder", "searchmoves"}
FALLBACK_SECONDS = 1.0  # for a `go` that meant to set a limit, and set none that can be used


@dataclass(frozen=True)
class Command:
    """One line of UCI input: the command's name, the words after it, and when it arrived."""

    name: str
    words: list[str]
    arrived: float


class CommandQueue:
    """The commands that wait. One thread puts lines in while another takes commands out."""

    def __init__(self) -> None:
        self._new: SimpleQueue[Command] = SimpleQueue()
        self._postponed: deque[Command] = deque()

    def read(self, lines: Iterable[str]) -> None:
        """Queue each line as it arrives, and then the end of the input."""
        try:
            for line in lines:
                self.put(line)
        finally:
            self._new.put(Command(END, [], monotonic()))

    def put(self, line: str) -> None:
        """Queue a line's command. Words before it are passed over, as the protocol asks."""
        words = line.split()
        for index, word in enumerate(words):
            if word in NAMES:
                self._new.put(Command(word, words[index + 1 :], monotonic()))
                return
        if words:
            self._new.put(Command(UNKNOWN, words, monotonic()))

    def take(self) -> Command:
        """Return the oldest command, waiting for one if need be."""
        return self._postponed.popleft() if self._postponed else self._new.get()

    def has_new(self) -> bool:
        return not self._new.empty()

    def take_new(self) -> Command:
        """Return the oldest command that has not been postponed, waiting for one if need be."""
        return self._new.get()

    def postpone(self, command: Command) -> None:
        self._postponed.append(command)

    def has_postponed(self, *names: str) -> bool:
        return any(command.name in names for command in self._postponed)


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


@dataclass(frozen=True)
class Option:
    """A setting of the engine. A `spin` is an integer, a `check` 0 or 1, and a `button` nothing."""

    name: str
    kind: str
    default: int = 0
    least: int = 0
    most: int = 0

    def declaration(self) -> str:
        details = {
            "spin": f" default {self.default} min {self.least} max {self.most}",
            "check": f" default {'true' if self.default else 'false'}",
        }
        return f"option name {self.name} type {self.kind}{details.get(self.kind, '')}"

    def read(self, text: str) -> int:
        if self.kind == "button":
            return 0
        if self.kind == "check":
            if text.lower() not in ("true", "false"):
                raise HornbookError(f"{self.name} is true or false, not {quoted(text)}")
            return text.lower() == "true"
        if not INTEGER.fullmatch(text) or not self.least <= int(text) <= self.most:
            raise HornbookError(f"{self.name} is {self.least} to {self.most}, not {quoted(text)}")
        return int(text)


HASH = Option("Hash", "spin", 16, 1, 4096)  # megabytes
CLEAR_HASH = Option("Clear Hash", "button")
THREADS = Option("Threads", "spin", 1, 1, MAX_THREADS)
MULTI_PV = Option("MultiPV", "spin", 1, 1, 256)
OVERHEAD = Option("Move Overhead", "spin", 30, 0, 5000)  # milliseconds
PONDER = Option("Ponder", "check", False)  # it only tells a program that `go ponder` works
REASONS = Option("Reasons", "check", True)
OPTIONS = (HASH, CLEAR_HASH, THREADS, MULTI_PV, OVERHEAD, PONDER, REASONS)


def read_option(words: Sequence[str]) -> tuple[Option, int]:
    """Return the option that `setoption` names, and its new value."""
    if not words or words[0] != "name":
        raise HornbookError("setoption takes 'name NAME', and then 'value VALUE'")
    end = words.index("value") if "value" in words else len(words)
    name = " ".join(words[1:end])
    for option in OPTIONS:
        if option.name.lower() == name.lower():
            return option, option.read(" ".join(words[end + 1 :]))
    known = ", ".join(option.name for option in OPTIONS)
    raise HornbookError(f"there is no option {quoted(name)}; there are {known}")
