"""Read a user's Syzygy tablebases, and notice when one is missing or damaged."""

import os
import struct
from collections.abc import Callable, Mapping
from contextlib import suppress

import chess
import chess.syzygy

from chess_expert.notation.moves import board_after
from chess_expert.search.constants import Value
from kb.errors import HornbookError

MAX_LOOKS = 200_000  # at the board's pieces in one probe; far above any real need
DAMAGE = (
    OSError,
    ValueError,
    LookupError,
    TypeError,
    ArithmeticError,
    AssertionError,
    RecursionError,
    MemoryError,
    struct.error,
)


class GuardedBoard(chess.Board):
    """A board that stops an endless probe.

    With a damaged table, a probe can look for ever for a piece that is not there.
    """

    looks = 0

    def pieces_mask(self, piece_type: chess.PieceType, color: chess.Color) -> chess.Bitboard:
        self.looks += 1
        if self.looks > MAX_LOOKS:
            raise ValueError("it names the wrong pieces")
        return super().pieces_mask(piece_type, color)


class Tablebases:
    """A folder of Syzygy tables, which threads may share."""

    def __init__(self, folder: str | os.PathLike[str], note: Callable[[str], None]) -> None:
        self._label, self._note = os.fspath(folder), note
        try:
            path = os.path.expanduser(self._label)
            names = [name for name in os.listdir(path) if name.endswith(".rtbw")]
            self._tables = chess.syzygy.open_tablebase(path)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise HornbookError(f"cannot read tablebases in {self._label!r}: {cause}") from error
        if not names:
            raise HornbookError(f"{self._label!r} has no Syzygy tables (.rtbw and .rtbz files)")
        self.most_men = max(len(name) - len("v.rtbw") for name in names)
        self._damaged: set[str] = set()  # the endings that the search is no longer told about

    def value(self, board: chess.Board) -> int:
        """Return the search's score for a position whose clock is at 0, or `Value.UNKNOWN`."""
        ending = chess.syzygy.normalize_tablename(chess.syzygy.calc_key(board))
        if ending not in self._damaged:
            try:
                return {2: Value.WON, -2: -Value.WON}.get(self._worth(board), Value.DRAW)
            except chess.syzygy.MissingTableError:
                pass
            except DAMAGE:
                self._damaged.add(ending)
        return Value.UNKNOWN

    def confirms(self, board: chess.Board, *, is_won: bool) -> bool:
        """Is a position that the search took as won, or else as lost, so by its moves too?"""
        try:
            worth = self._worth(board) if self._covers(board) else 0
            self._require_borne_out(board, worth)
        except DAMAGE:
            return False
        return worth == (2 if is_won else -2)

    def distances(self, board: chess.Board, checked: int | None = None) -> dict[chess.Move, int]:
        """Return the plies to mate, a capture or a pawn move after each move that the tables have.

        They are negative if the opponent loses, and 0 in a draw. The best `checked` moves, or all,
        are held against their replies, which takes most time. Damage leaves no distance.
        """
        men = board.occupied.bit_count()
        if men > self.most_men + 1:
            return {}
        if men <= self.most_men and board.castling_rights:
            self._note("the tablebases have no positions with castling rights")
        afters = {move: board_after(board, [move]) for move in board.legal_moves}
        found, missing = {}, []
        try:
            for move, after in afters.items():
                try:
                    if self._covers(after):
                        found[move] = self._distance(after)
                except chess.syzygy.MissingTableError as error:
                    missing.append(error.args[0])
            if missing and men <= self.most_men:
                self._note(f"the tablebases in {self._label} are not complete: {missing[0]}")
            self._require_agreement(board, found)
            for move in sorted(found, key=lambda move: (sign(found[move]), -found[move]))[:checked]:
                self._require_borne_out(afters[move], found[move])
        except DAMAGE as error:
            ending = chess.syzygy.normalize_tablename(chess.syzygy.calc_key(board))
            self._damaged.add(ending)
            self._note(
                f"the tablebases in {self._label} were not used: "
                f"a table for {ending}, or one that it leads to, is damaged ({error})"
            )
            return {}
        return found

    def _covers(self, board: chess.Board) -> bool:
        return board.occupied.bit_count() <= self.most_men and not board.castling_rights

    def _distance(self, board: chess.Board) -> int:
        if board.is_checkmate():
            return -1
        if board.is_stalemate() or board.is_insufficient_material():
            return 0
        return self._tables.probe_dtz(GuardedBoard(board.fen()))

    def _require_agreement(self, board: chess.Board, found: Mapping[chess.Move, int]) -> None:
        """Detect damage, for want of a checksum: no move is worth more than its position."""
        with suppress(chess.syzygy.MissingTableError):
            if found and self._covers(board):
                worth, best = sign(self._worth(board)), -sign(min(found.values()))
                if best > worth or (best < worth and len(found) == board.legal_moves.count()):
                    raise ValueError("its results contradict each other")

    def _require_borne_out(self, after: chess.Board, distance: int) -> None:
        """Detect damage to one side's results by the other's, which lie apart in the file."""
        with suppress(chess.syzygy.MissingTableError):  # a reply may promote
            replies = [-self._worth(board_after(after, [reply])) for reply in after.legal_moves]
            if replies and sign(distance) != sign(max(replies)):
                raise ValueError("its results contradict each other")

    def _worth(self, board: chess.Board) -> int:
        """Return 2 for a win, 1 for one that takes over fifty moves, 0 for a draw, and so on."""
        return self._tables.probe_wdl(GuardedBoard(board.fen()))


def sign(number: int) -> int:
    return (number > 0) - (number < 0)
