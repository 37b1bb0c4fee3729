"""Judging the rules' candidates by the lines that the search found for them."""

from math import exp

import chess

from chess_expert.claims import Course, is_mating
from chess_expert.consultation import Candidate, Consultation
from chess_expert.narration import finding, score_of
from chess_expert.rule import Opinion
from chess_expert.search import Analysis, Line
from chess_expert.suggestion import Caution, Reason, Suggestion, Verdict
from chess_expert.wording import sentence

CHANCE_SLOPE = 0.00368208  # per centipawn, on Lichess's scale of winning chances
CONFIRMED_UNDER = 2  # points of winning chance given up
PLAYABLE_UNDER = 10


def winning_chance(line: Line) -> float:
    """Return points from 0 to 100."""
    if line.mate is not None:
        return 100 if line.mate > 0 else 0
    return 100 / (1 + exp(-CHANCE_SLOPE * line.centipawns))


def verdict_on(line: Line, best: Line) -> Verdict:
    given_up = winning_chance(best) - winning_chance(line)
    mate_slips = (best.mate or 0) > 0 >= (line.mate or 0)
    if given_up < CONFIRMED_UNDER and not mate_slips:
        return "confirmed"
    return "playable" if given_up < PLAYABLE_UNDER else "refuted"


def reason(opinion: Opinion, board: chess.Board, course: Course | None) -> Reason:
    text = sentence(*opinion.words(), board, opinion.move)
    holds = course.bears_out(opinion.claim) if course else None
    return Reason(opinion.idea, opinion.source, text, holds)


def sound_ideas(course: Course, consultation: Consultation, deadline: float) -> list[Opinion]:
    """Return the ideas for a line's first move that the line does not refute, best first."""
    opinions = consultation.reasons_for(course.board, course.line.moves[0], deadline)
    sound = [each for each in opinions if course.bears_out(each.claim) is not False]
    if (course.line.mate or 0) > 0:  # what else a mating move does is beside the point
        sound.sort(key=lambda each: not is_mating(each.claim))
    return sound


def caution(opinion: Opinion, board: chess.Board) -> Caution:
    text = sentence(*opinion.words(), board, opinion.move)
    return Caution(opinion.idea, opinion.source, text, opinion.centipawns)


def verified(candidate: Candidate, board: chess.Board, analysis: Analysis) -> Suggestion:
    """Return the candidate with its verdict, which is `unchecked` if no search has a line."""
    move = candidate.move
    verdict: Verdict = "unchecked"
    course = Course(board, analysis.lines[move]) if analysis.best else None
    reasons = tuple(reason(opinion, board, course) for opinion in candidate.reasons)
    words = "Not checked by a search."
    if analysis.best and course:
        verdict = verdict_on(course.line, analysis.best)
        said = reasons[0].text if reasons else ""
        words = finding(course, verdict, analysis.best, analysis.depth, said)
    return Suggestion(
        move=move,
        san=board.san(move),
        gain=candidate.merit,
        verdict=verdict,
        score=score_of(course.line) if course else None,
        line=course.line.moves if course else (move,),
        reasons=reasons,
        cautions=tuple(caution(opinion, board) for opinion in candidate.cautions),
        finding=words,
    )
