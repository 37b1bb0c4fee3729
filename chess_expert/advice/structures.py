"""Name the pawn structure, and give the plans that the verified lines agree with.

The judgement and the sentences are in `rules/chess/strategy/pawn_structures.pl`.
"""

from collections.abc import Sequence
from typing import cast

import chess

from chess_expert.advice.move_wording import rule_sentence
from chess_expert.advice.results import Best, Structure, Suggestion
from chess_expert.advice.suggest import RuleRun
from kb.terms import Compound, Term, compound

IN_PLAY = """findall([_Idea, _Structure, _Plans],
    once(structure_in_play(Position, Moves, _Idea, _Structure, _Plans)), Found)"""


def pawn_structure(run: RuleRun, best: Best, others: Sequence[Suggestion]) -> Structure | None:
    """Return the structure whose plans show in the line of `best`, or of a move that is as good."""
    sound = [best.move, *(each.move for each in others if each.verdict == "confirmed")]
    moves: list[Term] = [move.uci() for move in dict.fromkeys(sound)]
    found = run.rulebook.ask(IN_PLAY, Position=run.position, Moves=moves)["Found"]
    for idea, structure, plans in cast("list[list[Term]]", found):
        name = sentence(run, compound("structure_name", structure))
        goals = (
            compound("structure_plan", structure, *x.args) for x in cast("list[Compound]", plans)
        )
        return Structure(str(idea), name, tuple(sentence(run, goal) for goal in goals))
    return None


def sentence(run: RuleRun, goal: Compound) -> str:
    """Return the `@reason` of the clause that proves `goal`."""
    reason = run.rulebook.reason_lookup.find(goal)
    assert reason is not None
    return rule_sentence(reason.template, reason.values, run.board, chess.Move.null())
