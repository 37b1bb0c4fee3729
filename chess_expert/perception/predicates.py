"""The table of all board predicates, and their definition in an engine."""

from collections.abc import Callable
from functools import partial
from typing import Any

import chess

from chess_expert.perception import count_predicates, move_predicates, piece_predicates
from chess_expert.perception.position_store import PositionStore
from chess_expert.perception.variations import Variations
from chess_expert.search.conversion import encode, kernel_board
from inference import Engine
from kb.terms import Compound, Term

# The arguments after the position, and the sentence that documents each predicate.
PREDICATES: dict[Callable[..., Any], tuple[str, str]] = {
    piece_predicates.stands: ("?Piece", "Piece is on the board"),
    piece_predicates.piece_count: ("+Pattern, ?Count", "the count of pieces like Pattern is Count"),
    piece_predicates.material: ("?Side, ?Centipawns", "Side has material worth Centipawns"),
    piece_predicates.controls: ("?Piece, ?Square", "Piece bears on Square"),
    piece_predicates.attacks: ("?Attacker, ?Target", "Attacker attacks Target"),
    piece_predicates.guards: ("?Guard, ?Piece", "Guard guards Piece"),
    piece_predicates.lined_up: (
        "?Slider, ?Front, ?Back",
        "Only Front stands between Slider and Back",
    ),
    piece_predicates.stake: (
        "?Attacker, ?Target, ?Gain",
        "Attacker would win Gain by taking Target",
    ),
    piece_predicates.could_go: (
        "?Piece, ?Square, ?Gain",
        "Piece would gain Gain by going to Square",
    ),
    piece_predicates.scope: ("?Piece, ?Count", "Piece has Count squares that no enemy pawn guards"),
    move_predicates.turn: ("?Side", "It is Side's move"),
    move_predicates.move_number: ("?Number", "It is move Number"),
    move_predicates.clock: ("?Plies", "The last capture or pawn move was Plies plies ago"),
    move_predicates.played: (
        "?Ago, ?Move, ?From, ?To",
        "A move went from From to To, Ago plies ago",
    ),
    move_predicates.seen_before: ("?Times", "The game has been here Times times before"),
    move_predicates.may_castle: ("?Side, ?Wing", "Side still has the right to castle Wing"),
    move_predicates.in_check: ("", "The side to move is in check"),
    move_predicates.checkmate: ("", "The side to move is checkmated"),
    move_predicates.stalemate: ("", "The side to move is stalemated"),
    move_predicates.move_count: ("?Count", "There are Count legal moves"),
    move_predicates.moves: ("?Move, ?Kind, ?From, ?To", "Move moves a Kind from From to To"),
    move_predicates.captures: ("?Move, ?Victim", "Move captures Victim"),
    move_predicates.profits: ("?Move, ?Victim, ?Gain", "Move wins Gain by taking Victim"),
    move_predicates.exchange: (
        "?Move, ?Gain",
        "Move wins Gain once the captures on its square are over",
    ),
    move_predicates.calm_move: (
        "?Move, ?Kind, ?From, ?To",
        "Move neither captures nor promotes, and does not give the Kind away",
    ),
    move_predicates.attacks_two: ("?Move", "The piece that makes Move then attacks two or more"),
    move_predicates.checks: ("?Move", "Move gives check"),
    move_predicates.checkmates: ("?Move", "Move gives checkmate"),
    move_predicates.promotes: ("?Move, ?Kind", "Move promotes a pawn to a Kind"),
    move_predicates.castles: ("?Move, ?Wing", "Move castles Wing"),
    move_predicates.after: ("?Move, -Next", "Move is played"),
    move_predicates.after_pass: ("-Next", "Suppose that the side to move did nothing"),
    move_predicates.without: ("?Piece, -Rest", "Suppose that Piece were gone"),
    count_predicates.nets: ("?Move, -Net", "Move comes out Net centipawns ahead at best play"),
    count_predicates.main_line: ("?Move, -Reply, -Net", "The best reply to Move leaves it Net"),
    count_predicates.counted_line: ("?Move, -Line, -Net", "The count gives Line"),
    count_predicates.follow_up: ("-Plan, -Gain", "The best way to go on is Plan"),
    count_predicates.forces_mate: ("?Move, ?Moves", "Move mates in Moves, and no move sooner"),
    count_predicates.threatens_mate: ("?Move, -Mate", "Move threatens mate"),
}
ROOKS = chess.BB_H1, chess.BB_A1, chess.BB_H8, chess.BB_A8  # by the bits of the castling rights


class Perception:
    """Defines the board predicates in an engine, and holds the positions that its rules use."""

    def __init__(self, engine: Engine, module: str) -> None:
        self._store = PositionStore()
        self._variations = Variations(self._store.positions)
        for function, (modes, sentence) in PREDICATES.items():
            name, modes = function.__name__, f"+Position, {modes}".rstrip(", ")
            doc = f"%! {name}({modes})\n%  {sentence}."
            bound = partial(function, self._store)
            engine.define(name, modes.count(",") + 1, bound, module=module, doc=doc, pure=True)

    def reset_to(self, board: chess.Board) -> Term:
        """Forget all earlier positions, and return a handle to the valid one on `board`."""
        self._store.positions.clear()
        self._variations.clear()
        return self.add(board)

    def add(self, board: chess.Board) -> Term:
        """Return a handle to the valid position on `board`."""
        kernel = kernel_board(board)
        keys = kernel.earlier_keys()
        keys = [0] * (len(board.move_stack) - len(keys)) + keys  # those can never come again
        past: Any = None
        for move, key in zip(board.move_stack, keys, strict=True):
            past = encode(move), key, past
        handle = self._store.add(kernel, past, board.ply(), 0).term
        self._variations.start(handle, board)
        return handle

    def follow(self, position: Term, move: chess.Move) -> Term:
        """Return a handle to the position after a legal move of a searched line."""
        return self._store.follow(position, encode(move))

    def board_at(self, position: Term) -> chess.Board:
        """Return the position that a handle stands for, without its clocks and its past."""
        kinds, black, side, rights, en_passant = self._store.layout(position)
        board = chess.Board(None)
        board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = kinds
        board.occupied = sum(kinds)
        board.occupied_co[chess.BLACK] = black
        board.occupied_co[chess.WHITE] = board.occupied ^ black
        board.castling_rights = sum(rook for bit, rook in enumerate(ROOKS) if rights >> bit & 1)
        board.turn, board.ep_square = not side, en_passant or None
        return board

    def counted_line(self, position: Term, move: str) -> list[str]:
        """Return a legal move, with the reply and the follow-up that the count gives it."""
        match count_predicates.counted_line(self._store, position, move, "", ""):
            case [(_, _, Compound(_, (list(names),)), _)]:
                return [str(name) for name in names]
        return [move]

    def variations(self) -> Variations:
        """Return how each position in view was reached."""
        return self._variations
