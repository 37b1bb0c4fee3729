"""The rules' sentences, filled in with pieces and moves in a player's words."""

from collections.abc import Mapping, Sequence

import chess

from chess_expert.perception import POSITION, piece_of
from kb.doc_comments import fill_sentence
from kb.terms import Compound, String, Term
from kb.writer import show


def sentence(
    template: str, values: Mapping[str, Term], board: chess.Board, move: chess.Move
) -> str:
    """Fill in what a rule says about `move`."""
    used = {name: value for name, value in values.items() if name in template}
    text = fill_sentence(
        template, {name: phrase(value, board, move) for name, value in used.items()}
    )
    first = text.split(" ")[0]
    is_word = first.isalpha() and first.islower()  # `exd5` must keep its small letter
    text = text[0].upper() + text[1:] if is_word else text
    return text if text.endswith((".", "!", "?")) else f"{text}."


def phrase(term: Term, board: chess.Board, move: chess.Move) -> str:
    """The piece that makes `move` needs no square: it is just "the knight"."""
    if named := piece_of(term):
        piece, square = named
        name = f"the {chess.piece_name(piece.piece_type)}"
        moving = piece == board.piece_at(move.from_square)
        if moving and square in (move.from_square, move.to_square):
            return name
        return f"{name} on {chess.square_name(square)}"
    match term:
        case "white" | "black":
            return str(term).capitalize()
        case str():
            return board.san(move) if term == move.uci() else term.replace("_", " ")
        case String(text):
            return text
        case Compound(functor) if functor == POSITION:
            return "the position"
        case Compound("line", (list(names),)) if moves := playable(board, names):
            return notation(board, moves)
        case Compound("later", (list(names), last)) if moves := playable(board, [*names, last]):
            return reached(board, moves[:-1]).san(moves[-1])
        case list() if term and not any(isinstance(item, list) for item in term):
            return listed([phrase(item, board, move) for item in term])
    return show(term)


def playable(start: chess.Board, names: Sequence[Term]) -> list[chess.Move]:
    """Return the moves that a rule names, `pass` among them, or none if they cannot be played."""
    board = start.copy(stack=False)
    try:
        return [board.push_uci("0000" if name == "pass" else show(name)) for name in names]
    except ValueError:
        return []


def reached(start: chess.Board, moves: Sequence[chess.Move]) -> chess.Board:
    board = start.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


def notation(board: chess.Board, moves: Sequence[chess.Move]) -> str:
    """A single move needs no number, and a line with a pass in it can have none."""
    if len(moves) > 1 and all(moves):
        return board.variation_san(moves)
    return ", ".join(reached(board, moves[:n]).san(move) for n, move in enumerate(moves) if move)


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
