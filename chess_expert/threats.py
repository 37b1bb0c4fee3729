"""The opponent's threat: what the rules see, less what a short search refutes."""

from collections.abc import Callable

import chess

from chess_expert.advice import Threat
from chess_expert.claims import Course
from chess_expert.consultation import Consultation
from chess_expert.rulebook import MODULE
from chess_expert.search import Thinker
from chess_expert.suggestion import Reason
from chess_expert.wording import playable, sentence
from inference import Proof
from kb.terms import Compound, Term, Var, compound

MOST_CHECKED = 3  # threats, the weightiest first
CHECK_DEPTH = 5  # plies
CHECK_NODES = 20_000
MATE_GAIN = 9000  # centipawns, above which a threat is one of mate


def main_threat(
    consultation: Consultation, should_stop: Callable[[], bool] | None
) -> Threat | None:
    """Return the weightiest threat that stands. Without `should_stop`, nothing is searched."""
    if consultation.board.is_check():
        return None
    passed = consultation.board.copy(stack=False)
    passed.push(chess.Move.null())
    passed.clear_stack()
    seen = threats_seen(consultation, passed)[:MOST_CHECKED]
    if not seen:
        return None
    lines = {}
    if should_stop:
        moves = [move for move, *_ in seen]
        thinker = Thinker(megabytes=1)
        found = thinker.analyse(
            passed, moves, depth=CHECK_DEPTH, nodes=CHECK_NODES, should_stop=should_stop
        )
        lines = dict(found.lines)
    for move, idea, gain, term in seen:
        holds = is_real(Course(passed, lines[move]), gain) if move in lines else None
        if holds is not False and (reason := worded(consultation, passed, move, idea, term, holds)):
            return Threat(move, passed.san(move), reason)
    return None


def threats_seen(
    consultation: Consultation, passed: chess.Board
) -> list[tuple[chess.Move, str, int, Term]]:
    """Return the move, idea, gain and term of the weightiest threat of each move."""
    rulebook = consultation.rulebook
    if not rulebook.sees_threats:
        return []
    goal = "findall(_Threat, threat(Position, _Threat), Threats)"
    terms = rulebook.ask_master(goal, Position=consultation.position)["Threats"]
    seen: dict[str, tuple[chess.Move, str, int, Term]] = {}
    for term in terms if isinstance(terms, list) else ():
        match term:
            case Compound("threat", (str(name), str(idea), int(gain))):
                if not any(moves := playable(passed, [name])):
                    rulebook.note(f"the threat of {name} was skipped: it is not a legal move")
                elif idea not in rulebook.disabled and (name not in seen or gain > seen[name][2]):
                    seen[name] = moves[0], idea, gain, term
    return sorted(seen.values(), key=lambda each: -each[2])


def is_real(course: Course, gain: int) -> bool:
    if course.line.mate is not None:
        return course.line.mate > 0
    return gain < MATE_GAIN and course.plies[-1].balance > 0


def worded(
    consultation: Consultation,
    passed: chess.Board,
    move: chess.Move,
    idea: str,
    term: Term,
    holds: bool | None,
) -> Reason | None:
    goal = compound("threat", consultation.position, term, Var(), Var())
    rulebook = consultation.rulebook
    words = rulebook.sentences.words(goal)
    if words is None:
        return None
    found = rulebook.engine.explain(goal, module=MODULE) if consultation.why else None
    proof = consultation.retold(found) if isinstance(found, Proof) else None
    return Reason(
        idea, words.source, sentence(words.template, words.values, passed, move), holds, proof
    )
