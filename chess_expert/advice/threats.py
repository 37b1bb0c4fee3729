"""Find the opponent's main threat: the rules propose threats, and a short search checks them."""

from collections.abc import Callable

import chess

from chess_expert.advice.claims import LineOutcome
from chess_expert.advice.move_wording import rule_sentence
from chess_expert.advice.results import Reason, Threat
from chess_expert.advice.rulebook import MODULE
from chess_expert.advice.suggest import RuleRun
from chess_expert.notation.moves import legal_line
from chess_expert.search.iterative_deepening import Search
from inference import Proof
from kb.terms import Compound, Term, Var, compound

MOST_CHECKED = 3  # threats, the strongest first
CHECK_DEPTH = 5  # plies
CHECK_NODES = 20_000
MATE_GAIN = 9000  # centipawns, above which a threat is one of mate


def main_threat(run: RuleRun, should_stop: Callable[[], bool] | None) -> Threat | None:
    """Return the strongest threat that stands. Without `should_stop`, nothing is searched."""
    if run.board.is_check():
        return None
    passed = run.board.copy(stack=False)
    passed.push(chess.Move.null())
    passed.clear_stack()
    seen = threats_seen(run, passed)[:MOST_CHECKED]
    if not seen:
        return None
    lines = {}
    if should_stop:
        moves = [move for move, *_ in seen]
        searcher = Search(megabytes=1)
        found = searcher.analyse(
            passed, moves, depth=CHECK_DEPTH, nodes=CHECK_NODES, should_stop=should_stop
        )
        lines = dict(found.lines)
    for move, idea, gain, term in seen:
        holds = is_real(LineOutcome(passed, lines[move]), gain) if move in lines else None
        if holds is not False and (reason := threat_reason(run, passed, move, idea, term, holds)):
            return Threat(move, passed.san(move), reason)
    return None


def threats_seen(run: RuleRun, passed: chess.Board) -> list[tuple[chess.Move, str, int, Term]]:
    """Return the move, idea, gain and term of the strongest threat of each move."""
    rulebook = run.rulebook
    if not rulebook.sees_threats:
        return []
    goal = "findall(_Threat, threat(Position, _Threat), Threats)"
    terms = rulebook.ask(goal, Position=run.position)["Threats"]
    seen: dict[str, tuple[chess.Move, str, int, Term]] = {}
    for term in terms if isinstance(terms, list) else ():
        match term:
            case Compound("threat", (str(name), str(idea), int(gain))):
                if not any(moves := legal_line(passed, [name])):
                    rulebook.note(f"the threat of {name} was skipped: it is not a legal move")
                elif idea not in rulebook.disabled and (name not in seen or gain > seen[name][2]):
                    seen[name] = moves[0], idea, gain, term
    return sorted(seen.values(), key=lambda each: -each[2])


def is_real(outcome: LineOutcome, gain: int) -> bool:
    """Does the search's line deliver the mate or the material that is threatened?"""
    if outcome.line.mate is not None:
        return outcome.line.mate > 0
    return gain < MATE_GAIN and outcome.plies[-1].balance > 0


def threat_reason(
    run: RuleRun,
    passed: chess.Board,
    move: chess.Move,
    idea: str,
    term: Term,
    holds: bool | None,
) -> Reason | None:
    goal = compound("threat", run.position, term, Var(), Var())
    rulebook = run.rulebook
    words = rulebook.reason_lookup.find(goal)
    if words is None:
        return None
    found = rulebook.engine.explain(goal, module=MODULE) if run.why else None
    proof = run.reworded(found) if isinstance(found, Proof) else None
    return Reason(
        idea, words.source, rule_sentence(words.template, words.values, passed, move), holds, proof
    )
