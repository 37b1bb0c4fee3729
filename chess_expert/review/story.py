"""Tell a game in three sentences: how the opening went, where it turned, and how it ended.

They come from the moves' reviews and the game's tags, and need no search of their own.
"""

import re
from collections.abc import Sequence

import chess
import chess.pgn

from chess_expert.notation.fen import side_name
from chess_expert.notation.pgn_splitting import standard_result
from chess_expert.review.move_review import MoveReview

EDGE, ADVANTAGE, WINNING = 56, 65, 80  # points of winning chance: about 0.7, 1.7 and 3.8 pawns
STANDINGS = {WINNING: "winning", ADVANTAGE: "clearly better", EDGE: "a little better"}
WINNERS = {"1-0": chess.WHITE, "0-1": chess.BLACK}

# The Termination tag, as the PGN standard and the chess sites write it.
ON_TIME = re.compile(r"^time( forfeit)?$|\bon time$|\bby timeout\b", re.IGNORECASE)
RESIGNED = re.compile(r"^normal$|\bresignation$", re.IGNORECASE)
ABANDONED = re.compile(r"\babandoned$", re.IGNORECASE)


def story_of(game: chess.pgn.Game, moves: Sequence[MoveReview], opening: str | None) -> str:
    """Return the story, which is empty if no move was played."""
    if not moves:
        return ""
    return " ".join([beginning(game, moves, opening), turning_point(moves), ending(game, moves)])


def beginning(game: chess.pgn.Game, moves: Sequence[MoveReview], opening: str | None) -> str:
    if game.board().epd() != chess.Board().epd():
        at_first = standing(chance_before(moves[0], chess.WHITE))
        return f"Play began from a set position, in which {at_first}."
    named = f"the opening ({opening})" if opening else "the opening"
    early = [move for move in moves if move.phase == "opening"]
    if not early or len(early) == len(moves):
        return f"The game did not get past {named}."
    last = early[-1]
    return f"After {named}, at move {last.number}, {standing(chance_after(last, chess.WHITE))}."


def turning_point(moves: Sequence[MoveReview]) -> str:
    """Name the error behind the final advantage, or in a game that ends level, the greatest."""
    leader = chance_after(moves[-1], chess.WHITE) > 50
    if chance_after(moves[-1], leader) < ADVANTAGE:
        if error := gravest(moves):
            return f"The biggest swing came with {described(error)}."
        return "There was no turning point, as neither side made a real mistake."
    open_until = [at for at, move in enumerate(moves) if chance_before(move, leader) < ADVANTAGE]
    name = side_name(leader)
    if not open_until:
        return f"It never turned: {name} was on top throughout."
    # An error counts if the leader never again fell back to where it found them.
    lasting, lowest = [], 100.0
    for move in reversed(moves):
        lowest = min(lowest, chance_after(move, leader))
        if lowest >= EDGE and chance_before(move, leader) < min(lowest, WINNING):
            lasting.append(move)
    if error := gravest([move for move in lasting if chance_before(move, leader) < ADVANTAGE]):
        return f"It turned on {described(error)}."
    on_top = f"{name} was on top from move {moves[open_until[-1]].number}"
    if error := gravest(lasting):
        return f"{on_top}, and then came {described(error)}."
    return f"No single mistake decided it, but {on_top}."


def gravest(moves: Sequence[MoveReview]) -> MoveReview | None:
    errors = (move for move in moves if move.mark in ("mistake", "blunder"))
    return max(errors, key=lambda move: move.lost, default=None)


def described(error: MoveReview) -> str:
    side = mover(error)
    before, after = whole(chance_before(error, side)), whole(error.chance)
    fall = f"{side_name(side)}'s winning chance from {before}% to {after}%"
    if error.allowed:
        return f"{error.label}, a {error.mark} that allowed {error.allowed.san} and cut {fall}"
    return f"{error.label} instead of {error.best.san}, a {error.mark} that cut {fall}"


def ending(game: chess.pgn.Game, moves: Sequence[MoveReview]) -> str:
    board, last = game.end().board(), moves[-1]
    if board.is_checkmate():
        return f"{side_name(not board.turn)} gave mate with {last.label}."
    if board.is_stalemate():
        return f"It ended in a draw, as {last.label} gave stalemate."
    result, how = standard_result(game.headers["Result"]), game.headers.get("Termination", "")
    for_white, after = chance_after(last, chess.WHITE), f"after {last.label}"
    if result in WINNERS:
        winner = WINNERS[result]
        link = "when" if chance_after(last, winner) >= EDGE else "although"
        return f"{defeat(winner, how)} {after}, {link} {standing(for_white)}."
    if board.is_insufficient_material():
        return f"It was drawn {after}, with too little left to mate."
    if result != "1/2-1/2":
        return f"The game stops {after} without a result, when {standing(for_white)}."
    if board.is_repetition():
        return f"It was drawn by repetition {after}."
    if board.is_fifty_moves():
        return f"It was drawn by the fifty-move rule {after}."
    drawn = "It was drawn on time" if ON_TIME.search(how) else "It was drawn"
    link = "although" if max(for_white, 100 - for_white) >= ADVANTAGE else "when"
    return f"{drawn} {after}, {link} {standing(for_white)}."


def defeat(winner: chess.Color, termination: str) -> str:
    """Say how a game was lost, as far as its tag tells."""
    loser = side_name(not winner)
    if ON_TIME.search(termination):
        return f"{loser} lost on time"
    if ABANDONED.search(termination):
        return f"{loser} left the game"
    if RESIGNED.search(termination):
        return f"{loser} resigned"
    return f"It ended in a win for {side_name(winner)}"


def standing(for_white: float) -> str:
    leader, chance = side_name(for_white > 50), max(for_white, 100 - for_white)
    words = (f"{leader} was {how}" for least, how in STANDINGS.items() if chance >= least)
    return next(words, "the position was about level")


def whole(points: float) -> int:
    """Round a half up, as the page does."""
    return int(round(points, 1) + 0.5)


def mover(move: MoveReview) -> chess.Color:
    return move.side == "white"


def chance_after(move: MoveReview, side: chess.Color) -> float:
    return move.chance if mover(move) == side else 100 - move.chance


def chance_before(move: MoveReview, side: chess.Color) -> float:
    return chance_after(move, side) + (move.lost if mover(move) == side else -move.lost)
