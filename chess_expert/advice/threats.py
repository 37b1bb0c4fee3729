"""Find the opponent's main threat: the search's, or without a search, the rules' gravest."""

from dataclasses import replace

import chess

from chess_expert.advice.explain import Explainer
from chess_expert.advice.move_wording import rule_sentence
from chess_expert.advice.results import Reason, Threat
from chess_expert.advice.rulebook import MODULE
from chess_expert.advice.suggest import RuleRun
from chess_expert.notation.moves import board_after, legal_line
from inference import Proof
from kb.terms import Compound, Var, compound


def main_threat(run: RuleRun, explainer: Explainer | None) -> Threat | None:
    """Return the strongest threat that stands. Without an `explainer`, nothing is searched."""
    if run.board.is_check():
        return None
    passed = board_after(run.board, [chess.Move.null()])
    seen = threats_seen(run, passed)
    move = explainer.threat() if explainer else next(iter(seen), None)
    if move is None:
        return None
    found = explainer.point_of_threat(move) if explainer else None
    plain = threat_reason(run, passed, move, seen[move]) if move in seen else None
    if plain and (found is None or found.idea.startswith(plain.idea.removesuffix("_piece"))):
        found = replace(plain, holds=True if explainer else None)  # it speaks of a threat as one
    return Threat(move, passed.san(move), found) if found else None


def threats_seen(run: RuleRun, passed: chess.Board) -> dict[chess.Move, Compound]:
    """Return the strongest threat that the rules see in each move, the gravest first."""
    rulebook = run.rulebook
    if not rulebook.sees_threats:
        return {}
    goal = "findall(_Threat, threat(Position, _Threat), Threats)"
    terms = rulebook.ask(goal, Position=run.position)["Threats"]
    seen: dict[chess.Move, tuple[int, Compound]] = {}
    for term in terms if isinstance(terms, list) else ():
        match term:
            case Compound("threat", (str(name), str(idea), int(gain))):
                if not any(moves := legal_line(passed, [name])):
                    rulebook.note(f"the threat of {name} was skipped: it is not a legal move")
                elif idea not in rulebook.disabled and gain > seen.get(moves[0], (-1,))[0]:
                    seen[moves[0]] = gain, term
    return {move: seen[move][1] for move in sorted(seen, key=lambda move: -seen[move][0])}


def threat_reason(
    run: RuleRun, passed: chess.Board, move: chess.Move, term: Compound
) -> Reason | None:
    goal = compound("threat", run.position, term, Var(), Var())
    words = run.rulebook.reason_lookup.find(goal)
    if words is None:
        return None
    found = run.rulebook.engine.explain(goal, module=MODULE) if run.why else None
    proof = run.reworded(found) if isinstance(found, Proof) else None
    text = rule_sentence(words.template, words.values, passed, move)
    return Reason(str(term.args[1]), words.source, text, proof=proof)
