"""Put the certain result of a move into words: wins, draws and losses, in place of scores."""

import chess

from chess_expert.notation.moves import board_after
from chess_expert.search.endings.outcomes import Cause, KnownResults, outcome_at
from chess_expert.search.scores import Line

SHORT_MATE = 3  # moves, up to which a mate is written out
VERBS = {"win": "wins", "draw": "draws", "loss": "loses"}
DRAWS_BY_RULE = {
    "stalemate": " by stalemate",
    "repetition": " by repetition",
    "fifty moves": " by the fifty-move rule",
}


def describe_result(known: KnownResults, line: Line, best: Line) -> str:
    """Say how a move ends, beside the best one. Both results must be certain."""
    board = known.board
    outcome, top, rival = outcome_at(line.value), outcome_at(best.value), board.san(best.moves[0])
    manner, reason = manner_of_draw(known, line), reason_for_draw(known, line)
    if outcome != top:
        words = f"only draws{manner}" if outcome == "draw" else "loses"
        return f"It {words}, where {rival} {VERBS[top]}." + (reason and f" After it, {reason}.")
    if line.mate == 1:
        return "Confirmed: it is mate."
    opening = "By the tablebase it" if cause_of(known, line) == "tablebase" else "It"
    if outcome == "draw":
        rest = " No move wins." if known.outcome == "draw" and can_mate(board) else ""
        return f"{opening} draws{manner}{reason and f': {reason}'}.{rest}"
    if outcome == "loss":
        rest = f": mate follows in {moves_of(-line.mate)} at most" if line.mate else ""
        return f"{opening} loses, as every move does{rest}."
    is_slower = 0 < (best.mate or 0) < (line.mate or 0)
    if line.mate and line.mate <= SHORT_MATE and not is_slower:
        return f"{opening} wins: {board.variation_san(line.moves)} forces mate."
    if line.mate is None or cause_of(known, line) != "ending":  # a search's mate may be slow
        return f"{opening} wins."
    if is_slower:
        return f"It wins too, but mates in {line.mate} where {rival} mates in {best.mate}."
    return f"It wins, with mate in {line.mate} against the best defence."


def describe_lone_result(known: KnownResults, line: Line) -> str:
    """Say how a move ends, where nothing is known of the best one."""
    if line.mate == 1:
        return "It is mate."
    return f"It {VERBS[outcome_at(line.value)]}{manner_of_draw(known, line)}."


def manner_of_draw(known: KnownResults, line: Line) -> str:
    """Return the words after "draws" that name the rule by which a move draws, if one does."""
    return DRAWS_BY_RULE.get(cause_of(known, line), "")


def reason_for_draw(known: KnownResults, line: Line) -> str:
    """Return a clause that says why the ending after a move is drawn, if it is a standard draw."""
    if line.value or cause_of(known, line) != "ending":
        return ""
    after = board_after(known.board, line.moves[:1])
    if after.is_insufficient_material():
        return "too little is left to mate"
    if after.rooks or after.queens:
        return f"the {'rook' if after.rooks else 'queen'} can be taken"
    if after.pawns and after.occupied.bit_count() == 3:
        return "the lone king can stop the pawn"
    if after.pawns and after.bishops:
        return "with the wrong bishop, the lone king cannot be driven from the corner"
    if after.pawns or line.moves[0].promotion:
        return "the lone king cannot be driven from the corner"
    if after.occupied_co[chess.WHITE].bit_count() == 2:
        return "one minor piece cannot force mate"
    return "two knights cannot force mate"


def cause_of(known: KnownResults, line: Line) -> Cause:
    result = known.results.get(line.moves[0])
    return result.cause if result else "search"


def can_mate(board: chess.Board) -> bool:
    return not board.has_insufficient_material(board.turn)


def moves_of(count: int) -> str:
    return "one move" if count == 1 else f"{count} moves"
