"""The blow in a line that wins material, where no rule foresaw its first move."""

from collections.abc import Iterator
from dataclasses import dataclass

import chess

from chess_expert.claims import CLAIM_PLIES, Course
from chess_expert.consultation import Consultation
from chess_expert.search import Line
from chess_expert.wording import reached, sentence
from kb.terms import Term, Var, compound

LAST_BLOW = 4  # plies into the line: a later one is not the point of its first move
PLAINEST = "winning_attack"  # any other idea, even of a later move, says more


@dataclass(frozen=True)
class Blow:
    idea: str
    source: str | None
    text: str


def blow_in(course: Course, consultation: Consultation) -> Blow | None:
    return min(_blows(course, consultation), key=lambda each: each.idea == PLAINEST, default=None)


def _blows(course: Course, consultation: Consultation) -> Iterator[Blow]:
    rulebook, moves = consultation.rulebook, course.line.moves
    decisive = course.decisive_plies() or 0
    for ply in range(0, min(decisive, LAST_BLOW + 1), 2):
        board, move, idea = reached(course.board, moves[:ply]), moves[ply], Var("Idea")
        fallen = _fallen(Course(board, Line(moves[ply:decisive], course.line.value)))
        position = rulebook.perception.add(board)
        goal = compound("in_hindsight", position, move.uci(), fallen, idea, Var())
        worded = rulebook.sentences.words(goal)
        if worded and (name := str(worded.found["Idea"])) not in rulebook.disabled:
            text = sentence(worded.template, worded.values, board, move)
            if ply:
                text = f"The point is {board.variation_san([move])}: {text[0].lower()}{text[1:]}"
            yield Blow(name, worded.source, text)


def _fallen(course: Course) -> list[Term]:
    """Return the enemy pieces that are won after the first move, and a pawn that promotes."""
    plies = course.plies[:CLAIM_PLIES]
    squares = [square for ply in plies[2::2] for square in (ply.victim, ply.promoted)]
    return [
        compound("piece", chess.COLOR_NAMES[piece.color], chess.piece_name(piece.piece_type), name)
        for square, name in enumerate(chess.SQUARE_NAMES)
        if square in squares and (piece := course.board.piece_at(square))
    ]
