"""What `chess play` and `chess drill` share: a prompt that takes moves and requests."""

import shutil
import sys
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

import chess

from chess_expert import PositionError, diagram, quoted, read_move
from kb.errors import HornbookError
from kb.support.did_you_mean import close_matches
from repl.commands.chess.arguments import has_colour_board
from repl.console import Console
from repl.streams import line_reader

OTHER_WORDS = {"exit": "quit", "q": "quit", "?": "help", "back": "undo", "takeback": "undo"}
WIDEST = 100  # characters

Request = Callable[[str], None]


class Dialogue(ABC):
    """Takes a line as a move or as one of the `requests`, whose docstrings are their help."""

    def __init__(self, console: Console, requests: Iterable[Request]) -> None:
        self._console = console
        self._requests = {each.__name__: each for each in requests}
        self._view = chess.WHITE
        self._is_over = False
        self._ask = line_reader(self._completions)

    @abstractmethod
    def _position(self) -> chess.Board:
        """Return the board that is shown."""

    @abstractmethod
    def _try(self, move: chess.Move) -> None:
        """Act on a legal move."""

    def _open_position(self) -> chess.Board:
        """Return the board to move on, or raise an error if no move is wanted."""
        return self._position()

    def _completions(self, before: list[str]) -> list[str]:
        """Return what may follow the words `before`."""
        return [] if before else [*self._legal(), *self._requests]

    def _handle(self, line: str) -> None:
        word, _, rest = line.removeprefix(":").partition(" ")
        word = OTHER_WORDS.get(word.lower(), word.lower())
        if word in self._requests:
            self._requests[word](rest.strip())
        elif line:
            try:
                move = read_move(self._open_position(), line)
            except PositionError:
                if near := close_matches(word, self._requests, 1, 0.7):
                    raise HornbookError(
                        f"{quoted(line)} is no move; did you mean {near[0]}?"
                    ) from None
                raise
            self._try(move)

    def _say(self, text: str) -> None:
        self._console.result(wrapped(text))

    def _legal(self) -> list[str]:
        board = self._position()
        return sorted(map(board.san, board.legal_moves))

    def moves(self, _: str) -> None:
        """list your legal moves; Tab completes one"""
        self._open_position()
        self._say(" ".join(self._legal()))

    def board(self, _: str) -> None:
        """show the board"""
        board = self._position()
        last = board.peek() if board.move_stack else None
        captions = ["Check."] if board.is_check() and not board.is_checkmate() else []
        picture = diagram(
            board, side=self._view, move=last, captions=captions, colour=has_colour_board()
        )
        self._console.result(f"\n{picture}\n")

    def flip(self, _: str) -> None:
        """turn the board round"""
        self._view = not self._view
        self.board("")

    def help(self, _: str) -> None:
        """show this list"""
        self._say("Type a move as Nf3, nf3, g1f3, O-O or e8=Q, or:")
        for name, request in self._requests.items():
            self._say(f"  {name:8}{request.__doc__}")

    def quit(self, _: str) -> None:
        """leave; all is saved after every move"""
        self._is_over = True


def wrapped(text: str) -> str:
    """Break long lines between words, and keep their indentation. A pipe gets them whole."""
    if not sys.stdout.isatty():
        return text
    width = max(min(shutil.get_terminal_size().columns - 1, WIDEST), 30)
    lines = []
    for line in text.split("\n"):
        margin = line[: len(line) - len(line.lstrip(" │├└─"))]
        hanging = margin.translate(str.maketrans("├└─", "│  "))
        lines.append(textwrap.fill(line, width, subsequent_indent=hanging, break_on_hyphens=False))
    return "\n".join(lines)
