"""The board predicates, defined in an engine as any user's Python predicates would be."""

from collections.abc import Callable
from functools import partial
from typing import Any

import chess

from chess_expert.openings.theory import Theory
from chess_expert.perception import pieces, play
from chess_expert.perception.routes import Routes
from chess_expert.perception.scenes import Stage
from chess_expert.search.bridge import encode, kernel_board
from inference import Engine
from kb.terms import Term

# The arguments after the position, and the sentence that documents each predicate.
PREDICATES: dict[Callable[..., Any], tuple[str, str]] = {
    pieces.stands: ("?Piece", "Piece is on the board"),
    pieces.piece_count: ("+Pattern, ?Count", "the count of pieces like Pattern is Count"),
    pieces.material: ("?Side, ?Centipawns", "Side has material worth Centipawns"),
    pieces.controls: ("?Piece, ?Square", "Piece bears on Square"),
    pieces.attacks: ("?Attacker, ?Target", "Attacker attacks Target"),
    pieces.guards: ("?Guard, ?Piece", "Guard guards Piece"),
    pieces.lined_up: ("?Slider, ?Front, ?Back", "Only Front stands between Slider and Back"),
    pieces.stake: ("?Attacker, ?Target, ?Gain", "Attacker would win Gain by taking Target"),
    pieces.could_go: ("?Piece, ?Square, ?Gain", "Piece would gain Gain by going to Square"),
    pieces.scope: ("?Piece, ?Count", "Piece has Count squares that no enemy pawn guards"),
    play.turn: ("?Side", "It is Side's move"),
    play.move_number: ("?Number", "It is move Number"),
    play.clock: ("?Plies", "The last capture or pawn move was Plies plies ago"),
    play.played: ("?Ago, ?Move, ?From, ?To", "A move went from From to To, Ago plies ago"),
    play.seen_before: ("?Times", "The game has been here Times times before"),
    play.may_castle: ("?Side, ?Wing", "Side still has the right to castle Wing"),
    play.in_check: ("", "The side to move is in check"),
    play.checkmate: ("", "The side to move is checkmated"),
    play.stalemate: ("", "The side to move is stalemated"),
    play.move_count: ("?Count", "There are Count legal moves"),
    play.moves: ("?Move, ?Kind, ?From, ?To", "Move moves a Kind from From to To"),
    play.captures: ("?Move, ?Victim", "Move captures Victim"),
    play.profits: ("?Move, ?Victim, ?Gain", "Move wins Gain by taking Victim"),
    play.exchange: ("?Move, ?Gain", "Move wins Gain once the captures on its square are over"),
    play.checks: ("?Move", "Move gives check"),
    play.checkmates: ("?Move", "Move gives checkmate"),
    play.promotes: ("?Move, ?Kind", "Move promotes a pawn to a Kind"),
    play.castles: ("?Move, ?Wing", "Move castles Wing"),
    play.after: ("?Move, -Next", "Move is played"),
    play.after_pass: ("-Next", "Suppose that the side to move did nothing"),
    play.without: ("?Piece, -Rest", "Suppose that Piece were gone"),
}
ROOKS = chess.BB_H1, chess.BB_A1, chess.BB_H8, chess.BB_A8  # by the bits of the castling rights


class Perception:
    """Holds the positions that an engine's rules have handles to."""

    def __init__(self, engine: Engine, module: str) -> None:
        self._stage = Stage()
        self._starts: dict[Term, chess.Board] = {}
        for function, (modes, sentence) in PREDICATES.items():
            name, modes = function.__name__, f"+Position, {modes}".rstrip(", ")
            doc = f"%! {name}({modes})\n%  {sentence}."
            bound = partial(function, self._stage)
            engine.define(name, modes.count(",") + 1, bound, module=module, doc=doc, pure=True)
        self.theory = Theory(engine, module, self.board_at)

    def look_at(self, board: chess.Board) -> Term:
        """Forget all earlier positions, and return a handle to the valid one on `board`."""
        self._stage.scenes.clear()
        self._starts.clear()
        return self.add(board)

    def add(self, board: chess.Board) -> Term:
        """Return a handle to the valid position on `board`."""
        kernel = kernel_board(board)
        keys = kernel.earlier_keys()
        keys = [0] * (len(board.move_stack) - len(keys)) + keys  # those can never come again
        past: Any = None
        for move, key in zip(board.move_stack, keys, strict=True):
            past = encode(move), key, past
        handle = self._stage.add(kernel, past, board.ply(), 0).term
        self._starts[handle] = board.copy(stack=False)
        return handle

    def board_at(self, position: Term) -> chess.Board:
        """Return the position that a handle stands for, without its clocks and its past."""
        kinds, black, side, rights, en_passant = self._stage.layout(position)
        board = chess.Board(None)
        board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = kinds
        board.occupied = sum(kinds)
        board.occupied_co[chess.BLACK] = black
        board.occupied_co[chess.WHITE] = board.occupied ^ black
        board.castling_rights = sum(rook for bit, rook in enumerate(ROOKS) if rights >> bit & 1)
        board.turn, board.ep_square = not side, en_passant or None
        return board

    def routes(self) -> Routes:
        """Return how each position in view was reached."""
        return Routes(self._stage.scenes, self._starts)
