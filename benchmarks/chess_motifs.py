"""Whether a puzzle's first move shows a motif, by python-chess alone and none of the rules."""

from collections.abc import Callable

import chess

WORTH = {
    chess.PAWN: 1,
    chess.KNIGHT: 3,
    chess.BISHOP: 3,
    chess.ROOK: 5,
    chess.QUEEN: 9,
    chess.KING: 100,
}


def worth(board: chess.Board, square: chess.Square) -> int:
    kind = board.piece_type_at(square)
    return WORTH[kind] if kind else 0


def played(board: chess.Board, move: chess.Move) -> chess.Board:
    after = board.copy(stack=False)
    after.push(move)
    return after


def targets(board: chess.Board, attacker: chess.Square) -> set[chess.Square]:
    """Return the attacked pieces, pawns apart, that are loose or worth more than the attacker."""
    attacked = board.attacks(attacker) & board.occupied_co[board.turn] & ~board.pawns
    return {
        square
        for square in attacked
        if worth(board, square) > worth(board, attacker)
        or not board.is_attacked_by(board.turn, square)
    }


def is_fork(board: chess.Board, move: chess.Move) -> bool:
    return len(targets(played(board, move), move.to_square)) > 1


def is_skewer(board: chess.Board, move: chess.Move) -> bool:
    after = played(board, move)
    for front in targets(after, move.to_square):
        rest = after.copy(stack=False)
        rest.remove_piece_at(front)
        behind = rest.attacks(move.to_square) & ~after.attacks(move.to_square)
        behind &= after.occupied_co[after.turn] & ~after.pawns
        if any(worth(after, back) <= worth(after, front) for back in behind):
            return True
    return False


def is_discovery(board: chess.Board, move: chess.Move) -> bool:
    after = played(board, move)
    stayed = chess.SquareSet(board.occupied_co[board.turn] & after.occupied_co[board.turn])
    return any(targets(after, piece) - set(board.attacks(piece)) for piece in stayed)


def always(board: chess.Board, move: chess.Move) -> bool:
    return True


# Lichess's theme, our idea, and whether the first move is where the theme shows.
MOTIFS: list[tuple[str, str, Callable[[chess.Board, chess.Move], bool]]] = [
    ("mateIn1", "mate_in_1", always),
    ("mateIn2", "mate_in_2", always),
    ("hangingPiece", "hanging_piece", always),
    ("fork", "fork", is_fork),
    ("skewer", "skewer", is_skewer),
    ("discoveredAttack", "discovered_attack", is_discovery),
]


def by_value(board: chess.Board) -> list[chess.Move]:
    """The baseline: mates, then checks, then captures, by the victim's worth less the taker's."""

    def promise(move: chess.Move) -> tuple[bool, bool, int, int]:
        victim, taker = worth(board, move.to_square), worth(board, move.from_square)
        return board.gives_checkmate(move), board.gives_check(move), victim, -taker

    return sorted(board.legal_moves, key=promise, reverse=True)
