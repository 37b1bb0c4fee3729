"""The search's lines, in a player's words."""

import chess

from chess_expert.claims import Course, gain, loss, surplus
from chess_expert.search import EXCHANGE_VALUES, Line
from chess_expert.suggestion import Score, Verdict
from chess_expert.wording import listed, reached

QUIET_PLIES_SHOWN = 6
MOST_PLIES = 14  # of a line that makes no point, however many checks it has
SERIOUS_LOSS = 300  # centipawns: a piece, which is worth telling whatever else a move missed
NUMBERS = {1: "a", 2: "two", 3: "three", 4: "four"}


def score_of(line: Line) -> Score:
    return Score(cp=line.centipawns) if line.mate is None else Score(mate=line.mate)


def finding(course: Course, verdict: Verdict, best: Line, depth: int, said: str = "") -> str:
    """Say what the search made of a move, without repeating a mating line that was `said`."""
    board, line = course.board, course.line
    if verdict == "confirmed":
        if line.mate == 1:
            return "Confirmed: it is mate."
        if (line.mate or 0) > 0 and board.variation_san(line.moves) in said:
            return f"Confirmed to depth {depth}: {score_of(line)}."
        concession = ", as nothing does much better" if loss(course) and line.value < 0 else ""
        return f"Confirmed to depth {depth}{concession}: {story(course)}."
    rival = f"{board.san(best.moves[0])} ({score_of(line)} against {score_of(best)})"
    if verdict == "playable":
        return f"Playable, but weaker than {rival}: {story(course, scored=False)}."
    if is_punished(course, best):
        reply = reached(board, line.moves[:1]).san(line.moves[1])
        return (
            f"Refuted by {reply}." if line.mate == -1 else f"Refuted by {reply}: {story(course)}."
        )
    return f"Much weaker than {rival}: {story(course, scored=False)}."


def is_punished(course: Course, best: Line) -> bool:
    """Is the move bad for what the reply does to it, rather than for missing something better?"""
    if course.line.mate is not None:
        return course.line.mate < 0
    lost, shortfall = loss(course), best.value - course.line.value
    return lost > 0 and (lost >= SERIOUS_LOSS or 3 * lost >= shortfall)


def story(course: Course, *, scored: bool = True) -> str:
    """Give as much of a line as it takes to show its point, and the point."""
    board, line = course.board, course.line
    if line.mate is not None:
        point = "is mate" if line.mate == 1 else "forces mate" if line.mate > 0 else "ends in mate"
        return f"{board.variation_san(line.moves)} {point}"
    if line.value == 0 and len(line.moves) <= MOST_PLIES:
        end = reached(board, line.moves)
        if end.is_stalemate() or end.is_repetition(2):
            point = "is stalemate" if end.is_stalemate() else "draws by repetition"
            return f"{board.variation_san(line.moves)} {point}"
    count = course.decisive_plies()
    is_hollow = line.value == 0 and gain(course) > 0  # what it takes leaves it no better off
    if is_hollow and reached(board, line.moves[:count]).is_insufficient_material():
        return f"{board.variation_san(line.moves[:count])} leaves too little to mate"
    if count is None or is_hollow:
        shown = board.variation_san(line.moves[: min(course.pause(QUIET_PLIES_SHOWN), MOST_PLIES)])
        return f"{shown} ({score_of(line)})" if scored else shown
    moves = line.moves[:count]
    return f"{board.variation_san(moves)} {outcome(board, moves, course.swing())}"


def outcome(start: chess.Board, moves: tuple[chess.Move, ...], balance: int) -> str:
    """Say what the side to move wins or loses by `moves`, even trades apart."""
    side, end = start.turn, reached(start, moves)
    change = {
        kind: surplus(end, kind, side) - surplus(start, kind, side)
        for kind in reversed(chess.PIECE_TYPES)
    }
    while change[chess.BISHOP] * change[chess.KNIGHT] < 0:
        step = 1 if change[chess.BISHOP] > 0 else -1
        change[chess.BISHOP] -= step
        change[chess.KNIGHT] += step
    ahead = side if balance > 0 else not side
    if any(len(end.pieces(kind, ahead)) > len(start.pieces(kind, ahead)) for kind in change):
        return "promotes a pawn" if balance > 0 else "lets a pawn promote"

    def named(sign: int, owner: chess.Color) -> str:
        names = []
        for kind, difference in change.items():
            count, name = sign * difference, chess.piece_name(kind)
            if count == 1 == len(start.pieces(kind, owner)) and not end.pieces(kind, owner):
                names.append(f"the {name}")
            elif count > 0:
                names.append(f"{NUMBERS.get(count, count)} {name}{'s' * (count > 1)}")
        return listed(names) if names else ""

    won, lost = named(1, not side), named(-1, side)
    verb, parts = ("wins", (won, lost)) if balance > 0 else ("loses", (lost, won))
    if balance > 0 and not lost and balance <= just_lost(start, moves[0]):
        verb = "wins back"
    return f"{verb} {' for '.join(filter(None, parts))}"


def just_lost(board: chess.Board, move: chess.Move) -> int:
    """Return the worth of what the opponent has just taken, if `move` takes back."""
    if not board.move_stack or board.peek().to_square != move.to_square:
        return 0
    before = board.copy(stack=1)
    before.pop()
    return EXCHANGE_VALUES[before.piece_type_at(move.to_square) or 0]
