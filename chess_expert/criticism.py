"""Why a player's own move falls short: its aim, the reply to it, and what to play instead."""

from dataclasses import dataclass, replace
from time import monotonic

import chess

from chess_expert.advice import Advice, Best
from chess_expert.claims import Course, is_defensive, is_mating
from chess_expert.consultation import Consultation
from chess_expert.narration import is_punished
from chess_expert.search import Analysis
from chess_expert.suggestion import Remark, Suggestion
from chess_expert.verification import reason

REPLY_SECONDS = 4.0  # for users' rules to judge a reply, when nothing else limits them


@dataclass(frozen=True)
class Critique:
    """`reply` is the answer that shows the move up, and `instead` the better move, if any."""

    move: Suggestion
    reply: chess.Move | None
    instead: Best | None
    remarks: tuple[Remark, ...]

    def __str__(self) -> str:
        return " ".join(text for text, _ in self.remarks)


def critique(advice: Advice) -> Critique:
    """Judge the move that `advice` was asked about. The words make sense without the advice."""
    asked, best, threat = advice.asked, advice.best, advice.threat
    if asked is None or best is None:
        raise ValueError("the advice was asked about no move")
    remarks = list(asked.remarks(most=2))
    if asked.move == best.move or asked.verdict in ("confirmed", "unchecked"):
        return Critique(asked, None, None, tuple(remarks))
    reply = asked.line[1] if asked.line[1:] else None
    if threat and reply == threat.move and asked.verdict == "refuted":
        at = [text for text, _ in remarks].index(asked.finding)
        remarks.insert(at, (f"It does not meet the threat of {threat.san}.", None))
    else:
        reply = reply if asked.refutation else None
    words, idea = advice.case_for_best()[0]
    remarks.append(
        (f"Play {best.san} instead. {words}" if idea else f"Play {best.san} instead.", idea)
    )
    return Critique(asked, reply, best, tuple(remarks))


def with_refutation(
    suggestion: Suggestion, analysis: Analysis, consultation: Consultation, deadline: float
) -> Suggestion:
    """Add the rules' own reason for the reply that refutes a move, if the line bears one out.

    The reply to a move that is punished must win something. The reply to a tactic that merely
    fails may be a defence.
    """
    line = analysis.lines[suggestion.move]
    is_costly = is_punished(Course(consultation.board, line), analysis.best or line)
    is_parried = bool(suggestion.reasons) and suggestion.reasons[0].holds is False
    if not line.moves[1:] or not (is_costly or is_parried):
        return suggestion
    board = consultation.board.copy()
    board.push(suggestion.move)
    course = Course(board, line.rest())
    deadline = min(deadline, monotonic() + REPLY_SECONDS)
    for opinion in consultation.reasons_for(board, line.moves[1], deadline):
        if (line.mate or 0) < 0 and not is_mating(opinion.claim):
            continue
        if course.bears_out(opinion.claim) and not (is_costly and is_defensive(opinion.claim)):
            found = replace(reason(opinion, board, course), proof=consultation.proof_of(opinion))
            return replace(suggestion, refutation=found, reply=board.variation_san(line.moves[1:2]))
    return suggestion
