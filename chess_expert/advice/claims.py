"""Check what a rule claims for a move, such as winning a piece, against a line of best play."""

from collections.abc import Collection
from dataclasses import dataclass

import chess

from chess_expert.perception.prolog_terms import piece_of
from chess_expert.search.bitboards import EXCHANGE_VALUES
from chess_expert.search.constants import Value
from chess_expert.search.scores import Line
from kb.terms import Compound, Term

CLAIM_PLIES = 7  # a piece that falls later than this falls to some other idea
EARLY_PLIES, LATE_PLIES = 6, 10  # a gain must be there at the first quiet ply from each of these on
DIRECT_PLIES = 5  # a pawn that changes hands later than this is not the point of a move
CLEAR_GAIN = 200  # centipawns that a defender must give up instead of the piece that was named


@dataclass(frozen=True)
class Ply:
    """One move of a line, with its effect on the material.

    Its `victim` is identified by the square where it stood when the line began.
    """

    victim: chess.Square | None
    promoted: chess.Square | None  # likewise
    balance: int  # centipawns won so far by the side that started
    is_quiet: bool  # no check is to be answered, and no capture, promotion or check comes next


class LineOutcome:
    """What becomes of the material along a line."""

    def __init__(self, board: chess.Board, line: Line) -> None:
        self.board = board
        self.line = line
        self.plies = play_out(board.copy(stack=False), line.moves)

    def bears_out(self, claim: Term) -> bool | None:
        """Does the claim come true? Return None for a claim that the line cannot check."""
        shown = self.shows(claim)
        is_cut_short = self.line.mate is None and self.line.value > Value.WON_BOUND
        return None if is_cut_short and not shown and not is_defensive(claim) else shown

    def shows(self, claim: Term) -> bool | None:
        mate = self.line.mate or 0
        match claim:
            case Compound("mates", (int(moves),)):
                return 0 < mate <= moves
            case Compound("wins", (piece,)):
                return self.wins([piece])
            case Compound("wins_one_of", (list(pieces),)):
                return self.wins(pieces)
            case Compound("promotes", (pawn,)):
                return self.promotes(pawn)
            case "draws":
                return self.line.value == 0
            case Compound("saves", (piece,)):
                if not (origins := self.squares_of([piece], self.board.turn)):
                    return False
                lost = self.settled_after_taking(origins)
                return mate >= 0 and (lost is None or lost.balance >= 0)
        return None

    def wins(self, pieces: list[Term]) -> bool:
        origins = self.squares_of(pieces, not self.board.turn)
        falls = any(ply.victim in origins for ply in self.plies[:CLAIM_PLIES])
        return bool(origins) and self.gains_enough(0, as_claimed=falls)

    def promotes(self, pawn: Term) -> bool:
        origins = self.squares_of([pawn], self.board.turn)
        counts = [count for count, ply in enumerate(self.plies, 1) if ply.promoted in origins]
        return bool(origins) and self.gains_enough(max(counts, default=0), as_claimed=bool(counts))

    def gains_enough(self, wait: int, *, as_claimed: bool) -> bool:
        """Does the line mate, or win material that stays won from `wait` plies on?

        A defender who prevents the claim by giving up other material has still lost that.
        """
        if self.line.mate is not None:
            return self.line.mate > 0
        counts = (self.first_quiet_ply(max(wait, least)) for least in (EARLY_PLIES, LATE_PLIES))
        balance = min(self.plies[count - 1].balance for count in counts)
        # A mere pawn that does not show in the score is often given back in another line.
        shows = self.line.value >= material_lead(self.board, self.board.turn)
        return balance >= CLEAR_GAIN or (as_claimed and balance > 0 and shows)

    def first_quiet_ply(self, least: int) -> int:
        """Return how many plies lead to the first quiet one, from `least` plies on."""
        counts = (
            count for count, ply in enumerate(self.plies, 1) if ply.is_quiet and count >= least
        )
        return next(counts, len(self.plies))

    def squares_of(self, terms: list[Term], colour: chess.Color) -> set[chess.Square]:
        """Return the squares of those `terms` that are pieces of `colour` on the board."""
        return {
            square
            for piece, square in filter(None, map(piece_of, terms))
            if piece.color == colour and self.board.piece_at(square) == piece
        }

    def settled_after_taking(self, origins: Collection[chess.Square]) -> Ply | None:
        """Return the first quiet ply once a piece from `origins` is taken, if one soon is."""
        taken = False
        for count, ply in enumerate(self.plies, 1):
            taken = taken or (ply.victim in origins and count <= CLAIM_PLIES)
            if taken and ply.is_quiet:
                return ply
        return None

    def decisive_plies(self) -> int | None:
        """Return how many plies it takes for material to change hands for good, if it soon does."""
        soon = self.plies[: self.first_quiet_ply(LATE_PLIES)]
        final = soon[-1].balance
        if final * self.plies[-1].balance <= 0:
            return None
        for count, ply in enumerate(soon, 1):
            if ply.is_quiet and ply.balance * final > 0 and 2 * abs(ply.balance) >= abs(final):
                is_point = count <= DIRECT_PLIES or abs(ply.balance) >= CLEAR_GAIN
                return count if is_point else None
        return None

    def material_change(self) -> int:
        """Return the centipawns that change hands in the decisive plies, negative if lost."""
        count = self.decisive_plies()
        return self.plies[count - 1].balance if count else 0


def material_won(outcome: LineOutcome) -> int:
    """Return the centipawns that a line plainly wins."""
    return max(0, outcome.material_change())


def material_lost(outcome: LineOutcome) -> int:
    """Return the centipawns that a line plainly loses."""
    return max(0, -outcome.material_change())


def is_defensive(claim: Term) -> bool:
    return claim == "draws" or (isinstance(claim, Compound) and claim.functor == "saves")


def is_mating(claim: Term) -> bool:
    return isinstance(claim, Compound) and claim.functor == "mates"


def play_out(board: chess.Board, moves: tuple[chess.Move, ...]) -> list[Ply]:
    """Play `moves` on `board`."""
    side, start = board.turn, material_lead(board, board.turn)
    origins = {square: square for square in chess.scan_forward(board.occupied)}
    plies = []
    for move, reply in zip(moves, (*moves[1:], None), strict=True):
        taken = move.to_square ^ 8 if board.is_en_passant(move) else move.to_square
        victim = origins.pop(taken, None)
        origins[move.to_square] = origins.pop(move.from_square)
        if board.is_castling(move):
            corner = move.from_square + (3 if move.to_square > move.from_square else -4)
            origins[(move.from_square + move.to_square) // 2] = origins.pop(corner)
        board.push(move)
        is_quiet = reply is None or not (board.is_check() or is_forcing(board, reply))
        promoted = origins[move.to_square] if move.promotion else None
        plies.append(Ply(victim, promoted, material_lead(board, side) - start, is_quiet))
    return plies


def is_forcing(board: chess.Board, move: chess.Move) -> bool:
    return bool(move.promotion) or board.is_capture(move) or board.gives_check(move)


def material_lead(board: chess.Board, side: chess.Color) -> int:
    return sum(EXCHANGE_VALUES[kind] * surplus(board, kind, side) for kind in chess.PIECE_TYPES)


def surplus(board: chess.Board, kind: chess.PieceType, side: chess.Color) -> int:
    """Return how many more pieces of a kind `side` has than its opponent."""
    return board.pieces_mask(kind, side).bit_count() - board.pieces_mask(kind, not side).bit_count()
