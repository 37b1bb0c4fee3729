"""Verify the suggested moves: give each a verdict by the line that the search found for it."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

import chess

from chess_expert.advice.chess_rule import Opinion
from chess_expert.advice.claims import LineOutcome, is_defensive, is_mating
from chess_expert.advice.move_wording import (
    caution_from,
    describe_verdict,
    is_punished,
    reason_from,
)
from chess_expert.advice.results import Suggestion, Verdict
from chess_expert.advice.suggest import Candidate, RuleRun
from chess_expert.search.analysis import Analysis
from chess_expert.search.scores import Line, score_of, winning_chance

CONFIRMED_UNDER = 2  # points of winning chance given up
PLAYABLE_UNDER = 10

REPLY_SECONDS = 4.0  # for users' rules to judge a reply, when nothing else limits them

BOOK_IDEAS = "book_move", "opening_line"
CLEARLY_WORSE = 5  # points of winning chance: about half a pawn in a level position


def verdict_on(line: Line, best: Line) -> Verdict:
    """Judge a move by the winning chance that its line gives up against the best line."""
    given_up = winning_chance(best) - winning_chance(line)
    mate_slips = (best.mate or 0) > 0 >= (line.mate or 0)
    if given_up < CONFIRMED_UNDER and not mate_slips:
        return "confirmed"
    return "playable" if given_up < PLAYABLE_UNDER else "refuted"


def sound_ideas(outcome: LineOutcome, run: RuleRun, deadline: float) -> list[Opinion]:
    """Return the ideas for a line's first move that the line does not refute, best first."""
    opinions = run.reasons_for(outcome.board, outcome.line.moves[0], deadline)
    sound = [each for each in opinions if outcome.bears_out(each.claim) is not False]
    if (outcome.line.mate or 0) > 0:  # what else a mating move does is beside the point
        sound.sort(key=lambda each: not is_mating(each.claim))
    return sound


def verify_candidate(candidate: Candidate, board: chess.Board, analysis: Analysis) -> Suggestion:
    """Return the candidate with its verdict, which is `unchecked` if no search has a line."""
    move = candidate.move
    verdict: Verdict = "unchecked"
    outcome = LineOutcome(board, analysis.lines[move]) if analysis.best else None
    reasons = tuple(reason_from(opinion, board, outcome) for opinion in candidate.reasons)
    words = "Not checked by a search."
    if analysis.best and outcome:
        verdict = verdict_on(outcome.line, analysis.best)
        said = reasons[0].text if reasons else ""
        words = describe_verdict(outcome, verdict, analysis.best, analysis.depth, said)
    return Suggestion(
        move=move,
        san=board.san(move),
        gain=candidate.merit,
        verdict=verdict,
        score=score_of(outcome.line) if outcome else None,
        line=outcome.line.moves if outcome else (move,),
        reasons=reasons,
        cautions=tuple(caution_from(opinion, board) for opinion in candidate.cautions),
        finding=words,
    )


def with_refutation(
    suggestion: Suggestion, analysis: Analysis, run: RuleRun, deadline: float
) -> Suggestion:
    """Add the rules' own reason for the reply that refutes a move, if the line bears one out.

    The reply to a move that is punished must win something. The reply to a tactic that merely
    fails may be a defence.
    """
    line = analysis.lines[suggestion.move]
    is_costly = is_punished(LineOutcome(run.board, line), analysis.best or line)
    is_parried = bool(suggestion.reasons) and suggestion.reasons[0].holds is False
    if not line.moves[1:] or not (is_costly or is_parried):
        return suggestion
    board = run.board.copy()
    board.push(suggestion.move)
    outcome = LineOutcome(board, line.rest())
    deadline = min(deadline, monotonic() + REPLY_SECONDS)
    for opinion in run.reasons_for(board, line.moves[1], deadline):
        if (line.mate or 0) < 0 and not is_mating(opinion.claim):
            continue
        if outcome.bears_out(opinion.claim) and not (is_costly and is_defensive(opinion.claim)):
            found = replace(reason_from(opinion, board, outcome), proof=run.proof_of(opinion))
            return replace(suggestion, refutation=found, reply=board.variation_san(line.moves[1:2]))
    return suggestion


def book_choice(candidates: Sequence[Candidate], analysis: Analysis) -> chess.Move | None:
    """Return the book move that the rules weigh most, of those that are not clearly worse.

    Without a search the master's first move stands, whether it is in a book or not.
    """
    best = analysis.best
    weights = {
        candidate.move: weight
        for candidate in (candidates if best else candidates[:1])
        for weight in sorted(x.centipawns for x in candidate.reasons if x.idea in BOOK_IDEAS)
    }
    for move in sorted(weights, key=lambda move: -weights[move]):
        if best is None:
            return move
        line = analysis.lines[move]
        if best.mate is not None or line.mate is not None:
            if line.mate == best.mate:
                return move
        elif winning_chance(best) - winning_chance(line) < CLEARLY_WORSE:
            return move
    return None
