"""The main lines of PGN text.

python-chess's reader skips whatever it does not know, so it takes `Sf3` for the pawn move `f3`
and prose for an empty game. Advice on the wrong position is worse than none: here every word
outside comments and variations must be a legal move.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess

from chess_expert.errors import PositionError, quoted
from chess_expert.reading.fen import read_fen, side_name
from chess_expert.reading.moves import read_move

STANDARD = {"", "standard", "chess", "normal", "classical", "from position"}
TOKEN = re.compile(
    r"""
      \[\s*(?P<tag>\w+)\s*"(?P<value>[^\n]*?)"\s*\]
    | (?P<aside>\{[^}]*\} | ;[^\n]* | ^%[^\n]* | \$\d+ | e\.p\. | [.…,]+
        | [-+=/!?±∓⩲⩱∞]+(?=[\s)]|$))
    | (?P<open>\() | (?P<close>\))
    | (?P<result>1-0 | 0-1 | 1/2-1/2 | ½-½ | \*)
    | (?P<number>\d+(?=[\s.…]|$))
    | (?P<word>[^\s(){};$,]+ | \S)
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class Game:
    """A game as written: its tags, and its main line's words with their offsets in the text."""

    start: int
    tags: dict[str, str] = field(default_factory=dict)
    words: list[tuple[str, int]] = field(default_factory=list)


class GameError(PositionError):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


def split_games(text: str) -> Iterator[Game]:
    """A game ends at its result or at the next game's tags, whatever the blank lines say."""
    game = Game(0)
    variations: list[int] = []
    for token in TOKEN.finditer(text.replace("\ufeff", " ")):
        ended = token["result"] and not variations
        if ended or (token["tag"] and (game.words or token["tag"] in game.tags)):
            yield from finished(game, variations)
            game, variations = Game(token.end()), []
        if token["tag"]:
            game.tags[token["tag"]] = token["value"]
        elif token["open"]:
            variations.append(token.start())
        elif token["close"] and variations:
            variations.pop()
        elif (token["word"] or token["close"]) and not variations:
            game.words.append((token[0], token.start()))
    yield from finished(game, variations)


def finished(game: Game, variations: list[int]) -> Iterator[Game]:
    if variations:
        game.words.append(("(", variations[0]))
    if game.tags or game.words:
        yield game


def play(game: Game) -> tuple[chess.Board, list[str]]:
    """Return the game's last position, with its moves on the stack, and notes on its set-up."""
    variant = game.tags.get("Variant", "")
    if variant.lower() not in STANDARD:
        raise GameError(f"only standard chess is supported, not {quoted(variant)}", game.start)
    try:
        board, notes = read_fen(game.tags.get("FEN", "").strip("; \t") or chess.STARTING_FEN)
    except PositionError as error:
        raise GameError(str(error), game.start) from None
    for word, offset in game.words:
        if word in ("(", "{", "["):
            raise GameError(f"this {word!r} is never closed", offset)
        try:
            board.push(read_move(board, word))
        except PositionError as error:
            side = side_name(board.turn)
            raise GameError(f"{side}'s move {board.fullmove_number}: {error}", offset) from None
    return board, notes
