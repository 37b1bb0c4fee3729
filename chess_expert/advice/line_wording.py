"""Put a line of play into words: as much of it as shows its point, and what it comes to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import chess

from chess_expert.notation.moves import board_after
from chess_expert.perception.material import before_exchange, last_victim, material_lead, surplus
from chess_expert.search.constants import Value
from chess_expert.search.endings.outcomes import is_known_draw
from chess_expert.search.scores import Line, score_of

MOST_PLIES = 9  # of a line that is written out
NUMBERS = {1: "a", 2: "two", 3: "three", 4: "four"}
VERBS = {"wins": "wins", "regains": "wins back", "loses": "loses"}
LEVEL = -60  # centipawns, down to which a position is still about level
SACRIFICE_MARGIN = 100  # centipawns of score above the material, from which a loss is by choice


@dataclass(frozen=True)
class Upshot:
    """What `upshot/3` makes of a line: its `kind`, such as `wins`, and the `plies` that show it.

    `pause` is the number of plies that give the line's drift, whatever it wins. `amount` is the
    centipawns that change hands. Unless it `is_exact`, another defence may lose another piece.
    """

    board: chess.Board
    line: Line
    kind: str
    plies: int
    pause: int
    amount: int = 0
    is_exact: bool = True

    def without_material(self) -> "Upshot":
        """Return the same with no word of what is won or lost, where that is beside the point."""
        return replace(self, kind="level", plies=self.pause) if self.kind in VERBS else self

    @property
    def is_loss(self) -> bool:
        return self.kind in ("loses", "mated") or self.line.value < -Value.WON_BOUND


def describe_line(upshot: Upshot, *, scored: bool = False, told: Sequence[str] = ()) -> str:
    """Give a line and its result. Return nothing if a sentence that was `told` shows as much."""
    board, line = upshot.board, upshot.line
    moves = line.moves[: upshot.plies]
    shown = board.variation_san(moves)
    if line.value == -Value.WON:  # a deeper search has shown that, of every move, but kept no line
        return f"{board.variation_san(line.moves[:1])} loses like any other move"
    if line.mate is not None:
        if told and (line.mate == 1 or any(shown in each for each in told)):
            return ""
        is_whole = board_after(board, moves).is_checkmate()
        return f"{shown} {describe_mate(line.mate, is_whole=is_whole)}"
    if abs(line.value) > Value.WON_BOUND:
        result = "won" if line.value > 0 else "lost"
        return f"{shown} leaves a {result} ending"
    if line.value == 0 and (draw := describe_draw(board, line.moves)):
        return draw
    if upshot.kind not in VERBS:
        return f"{shown} ({score_of(line)})" if scored else shown
    if told and len(moves) == 1:
        return ""
    return f"{shown} {describe_change(upshot, moves)}"


def describe_mate(moves: int, *, is_whole: bool) -> str:
    if is_whole:
        return "is mate" if moves == 1 else "forces mate" if moves > 0 else "ends in mate"
    return f"leads to mate in {moves}" if moves > 0 else f"allows mate in {-moves}"


def describe_draw(start: chess.Board, moves: Sequence[chess.Move]) -> str:
    """Say how a line draws, if it soon does. To shuffle in a level position is no such way."""
    board, checks = start.copy(), []
    for count, move in enumerate(moves[:MOST_PLIES], 1):
        board.push(move)
        checks.append(board.is_check())
        is_perpetual = all(checks[-1:-4:-2]) or all(checks[-2:-5:-2])
        if board.is_stalemate():
            point = "is stalemate"
        elif board.is_insufficient_material():
            point = "leaves too little to mate"
        elif board.is_fifty_moves():
            point = "draws by the fifty-move rule"
        elif board.is_repetition(2 if is_perpetual and count > 2 else 3):
            point = "draws by repetition"
        elif count == len(moves) and is_known_draw(board):
            point = "leaves a drawn ending"
        else:
            continue
        return f"{start.variation_san(moves[:count])} {point}"
    return ""


def describe_change(upshot: Upshot, moves: Sequence[chess.Move]) -> str:
    """Say what the side to move wins, wins back or loses by `moves`."""
    board, end = upshot.board, board_after(upshot.board, moves)
    side = board.turn != (upshot.kind == "loses")
    if not upshot.is_exact:
        return f"{VERBS[upshot.kind]} material"
    if has_promoted(board, end, side):
        return "promotes a pawn" if side == board.turn else "lets a pawn promote"
    if upshot.kind == "wins":
        return f"wins {describe_gain(board, moves)}"
    is_offer = upshot.line.value >= max(material_lead(end, board.turn) + SACRIFICE_MARGIN, 0)
    verb = "gives up" if upshot.kind == "loses" and is_offer else VERBS[upshot.kind]
    if verb == "loses" and material_lead(end, board.turn) >= 0 and upshot.line.value >= LEVEL:
        verb = "gives back"
    if material_lead(end, side) > material_lead(board, side):
        return f"{verb} {describe_material(board, end, side)}"
    start = before_exchange(board)
    if material_lead(end, side) > material_lead(start, side):
        return f"{verb} {describe_material(start, end, side)} over the whole exchange"
    return f"{verb} {describe_material(board_after(board, moves[:1]), end, side)}"


def describe_gain(board: chess.Board, moves: Sequence[chess.Move]) -> str:
    """Name what the side to move wins by `moves`, less what the last move has just taken."""
    side, end = board.turn, board_after(board, moves)
    if has_promoted(board, end, side):
        return "a new queen"
    start = board.copy(stack=1)
    if last_victim(board):
        start.pop()
    if material_lead(end, side) > material_lead(start, side):
        return describe_material(start, end, side)
    return f"{describe_material(before_exchange(board), end, side)} over the whole exchange"


def has_promoted(start: chess.Board, end: chess.Board, side: chess.Color) -> bool:
    return any(len(end.pieces(x, side)) > len(start.pieces(x, side)) for x in chess.PIECE_TYPES)


def describe_material(start: chess.Board, end: chess.Board, side: chess.Color) -> str:
    """Name what `side` has won between two positions, and for what, even trades apart."""
    change = {
        kind: surplus(end, kind, side) - surplus(start, kind, side)
        for kind in reversed(chess.PIECE_TYPES)
    }
    while change[chess.BISHOP] * change[chess.KNIGHT] < 0:
        step = 1 if change[chess.BISHOP] > 0 else -1
        change[chess.BISHOP] -= step
        change[chess.KNIGHT] += step

    def named(sign: int, owner: chess.Color) -> str:
        names = []
        for kind, difference in change.items():
            count, name = sign * difference, chess.piece_name(kind)
            if count == 1 == len(start.pieces(kind, owner)) and not end.pieces(kind, owner):
                names.append(f"the {name}")
            elif count > 0:
                names.append(f"{NUMBERS.get(count, count)} {name}{'s' * (count > 1)}")
        return joined_with_and(names) if names else ""

    return " for ".join(filter(None, (named(1, not side), named(-1, side)))) or "nothing"


def joined_with_and(items: list[str]) -> str:
    """Join words as in `a, b and c`."""
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
