"""What the pages of advice and of reviews share: their templates, and lines to play through."""

from collections.abc import Iterable

import chess
import chess.svg
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from chess_expert.search.scores import Json


def templates(package: str) -> Environment:
    """Return a package's templates, with the board's and the frame of all Hornbook's pages."""
    shared = PackageLoader(__package__), PackageLoader("inference", "explain/views/templates")
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), *shared]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["pieces"] = "".join(chess.svg.PIECES.values())
    return environment


def position_data(board: chess.Board) -> Json:
    king = board.king(board.turn) if board.is_check() else None
    return {"fen": board.board_fen()} | ({} if king is None else {"check": chess.square_name(king)})


def steps_data(start: chess.Board, moves: Iterable[chess.Move]) -> list[Json]:
    """Return each move of a line with the position after it, as `board.js` shows them."""
    board = start.copy(stack=False)
    steps = []
    for move in moves:
        step: Json = {"number": board.fullmove_number, "white": board.turn, "san": board.san(move)}
        board.push(move)
        steps.append(step | {"move": move.uci() if move else None} | position_data(board))
    return steps
