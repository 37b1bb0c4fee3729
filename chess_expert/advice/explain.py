"""Explain what the search found: the point of a move, and the difference between two moves.

The judgement is in `rules/chess/explaining`. This module hands those rules the verified lines,
runs each under the limits that its author has earned, and has the survivors put into words.
"""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import Literal, cast

import chess

from chess_expert.advice.chess_rule import SLOWNESS, Opinion
from chess_expert.advice.line_wording import Upshot, describe_line
from chess_expert.advice.move_wording import caution_from, reason_from
from chess_expert.advice.results import Caution, Difference, Reason
from chess_expert.advice.suggest import RuleRun
from chess_expert.perception.search_predicates import QUESTION_NODES
from chess_expert.search.scores import Line
from kb.terms import Compound, Term, compound

LEAST_QUESTION_NODES = 1000
FULL_DEPTH = 12  # plies of verifying, from which the questions have their full size
RULE_SECONDS = 0.6 * SLOWNESS  # for users' rules on one move, when nothing else limits them

Role = Literal["any", "refuting", "material"]  # as `worth_telling/3` describes them
Rival = tuple[Term, chess.Move]  # a move that another is compared with, and its position


class Explainer:
    """Explains moves of one position, given their `lines`, of which the best comes first."""

    def __init__(self, run: RuleRun, lines: Sequence[Line], deadline: float) -> None:
        self._run, self._rulebook, self._deadline = run, run.rulebook, deadline
        self._findings = run.rulebook.findings
        share = min(lines[0].depth / FULL_DEPTH, 1) ** 2
        self._findings.nodes = max(round(QUESTION_NODES * share), LEAST_QUESTION_NODES)
        self._findings.verified(run.position, lines)

    def upshot(self, move: chess.Move, position: Term | None = None) -> Upshot:
        """Return what the line of a move comes to."""
        position = position or self._run.position
        goal = "upshot_to_tell(Position, Move, Kind, Plies, Pause, Amount, Sure)"
        found = self._rulebook.ask(goal, Position=position, Move=move.uci())
        line = self._findings.line(position, move)
        board = self._findings.board(position)
        plies, pause, amount = (cast("int", found[name]) for name in ("Plies", "Pause", "Amount"))
        return Upshot(
            board, line, str(found["Kind"]), plies, pause, amount, found["Sure"] == "true"
        )

    def checked(self, opinion: Opinion) -> Reason:
        """Put an opinion into words, and say whether the line bears out its claim."""
        goal = "claim_status(Module, Position, Move, Claim, Answer)"
        status = self._answer(opinion, goal, Module=opinion.rule.module, Claim=opinion.claim)
        reason = reason_from(opinion, self._findings.board(opinion.position))
        return replace(reason, holds={"holds": True, "fails": False}.get(str(status)))

    def reasons_against(
        self, move: chess.Move, worse: chess.Move, suggested: Sequence[Opinion] | None = None
    ) -> list[Reason]:
        """Return the reasons for a move that tell it from the `worse` one that a pupil played."""
        position = self._run.position
        self._compare(position, move, [(position, worse)], [worse])
        return self._reasons(position, move, suggested)

    def reasons(
        self,
        move: chess.Move,
        rivals: Sequence[chess.Move] = (),
        suggested: Sequence[Opinion] | None = None,
    ) -> list[Reason]:
        """Return the point of a move and at most two more reasons, which its `rivals` lack.

        `suggested` is what the rules said of it before the search, if they have been asked.
        """
        position = self._run.position
        self._compare(position, move, [(position, each) for each in rivals])
        return self._reasons(position, move, suggested)

    def cautions(
        self, move: chess.Move, better: chess.Move | None, opinions: Sequence[Opinion]
    ) -> list[Caution]:
        """Return the cautions that account for a move's being worse, and all of a coach's own."""
        position = self._run.position
        self._compare(position, move, [(position, better)] if better else [])
        return [
            caution_from(each, self._run.board)
            for each in opinions
            if not each.rule.is_bundled or (better and self._rank(each) is not None)
        ]

    def difference(
        self, move: chess.Move, better: chess.Move, suggested: Sequence[Opinion] | None = None
    ) -> Difference:
        """Say what goes wrong after `move` that does not after `better`, and what that does.

        `suggested` is what the rules said of `better` before the search.
        """
        fault = self.fault(move, better)
        position = self._run.position
        self._compare(position, better, [(position, move)], [move])
        role: Role = "material" if fault.allows and not fault.misses else "any"
        reasons = self._reasons(position, better, suggested, role)
        upshot = self.upshot(better)
        if not fault.misses or upshot.is_loss:  # both moves come to that
            upshot = upshot.without_material()
        line = describe_line(upshot, told=[each.text for each in reasons])
        needs_line = fault.misses or not fault.allows
        return replace(fault, reasons=tuple(reasons[:2]), better_line=line if needs_line else "")

    def fault(self, move: chess.Move, better: chess.Move) -> Difference:
        """Return the half of the difference that is about `move` and the reply to it."""
        position, board = self._run.position, self._run.board
        goal = "difference(Position, Move, Better, Kinds)"
        kinds = self._rulebook.ask(goal, Position=position, Move=move.uci(), Better=better.uci())
        allows, misses = (x in cast("list[Term]", kinds["Kinds"]) for x in ("allows", "misses"))
        self._compare(position, move, [(position, better)])
        role: Role = "material" if allows or misses else "any"
        causes = self._told(self._opinions("criticise", position, move), role)
        found = Difference(board.san(better), allows, misses, next(iter(causes), None))
        line = self._findings.line(position, move)
        if not line.moves[1:] or (misses and not allows):
            return found
        follow, reply = self._rulebook.perception.follow, line.moves[1]
        after, elsewhere = follow(position, move), follow(position, better)
        is_possible = not allows and self._findings.board(elsewhere).is_legal(reply)
        self._compare(after, reply, [(elsewhere, reply)] if is_possible else [])
        reasons = self._reasons(after, reply, None, "refuting")
        reasons = [x for x in reasons if not (found.cause and x.idea == found.cause.idea)][:2]
        if not (allows or reasons):
            return replace(
                found, reply_line=describe_line(self.upshot(reply, after).without_material())
            )
        told = [each.text for each in reasons]
        return replace(
            found,
            reply=self._findings.board(after).san(reply),
            refutation=tuple(reasons),
            reply_line=describe_line(self.upshot(reply, after), told=told),
        )

    def threat(self) -> chess.Move | None:
        """Return the move by which the opponent would mate or win material after a pass."""
        goal = "findall(_Blow, real_threat(Position, _Blow, _), Blows)"
        blows = cast("list[str]", self._rulebook.ask(goal, Position=self._run.position)["Blows"])
        return chess.Move.from_uci(blows[0]) if blows else None

    def point_of_threat(self, blow: chess.Move) -> Reason | None:
        passed = self._rulebook.perception.follow(self._run.position, chess.Move.null())
        self._compare(passed, blow, [])
        return next(iter(self._reasons(passed, blow, None, "refuting")), None)

    def _reasons(
        self,
        position: Term,
        move: chess.Move,
        suggested: Sequence[Opinion] | None,
        role: Role = "any",
    ) -> list[Reason]:
        if suggested is None:
            suggested = self._opinions("suggest", position, move)
        return self._told([*self._opinions("explain", position, move), *suggested], role)

    def _opinions(self, hook: str, position: Term, move: chess.Move) -> Sequence[Opinion]:
        board = self._findings.board(position)
        return self._run.opinions_on(hook, board, position, move, self._rule_deadline())

    def _rule_deadline(self) -> float:
        return min(self._deadline, monotonic() + RULE_SECONDS)

    def _compare(
        self,
        position: Term,
        move: chess.Move,
        rivals: Sequence[Rival],
        questioned: Sequence[chess.Move] = (),
    ) -> None:
        self._rulebook.ask(
            "compare_with(Position, Move, Rivals, Questioned)",
            Position=position,
            Move=move.uci(),
            Rivals=[compound("-", where, other.uci()) for where, other in rivals],
            Questioned=[each.uci() for each in questioned],
        )

    def _told(self, opinions: Sequence[Opinion], role: Role = "any") -> list[Reason]:
        """Return those opinions that pass the three tests and are worth telling, as reasons."""
        passed: list[Term] = [
            compound("passed", rank, number, as_term(opinion))
            for number, opinion in enumerate(opinions)
            if (rank := self._rank(opinion)) is not None
        ]
        goal = "worth_telling(Role, Passed, Told)"
        numbers = self._rulebook.ask(goal, Role=role, Passed=passed)["Told"]
        told = [opinions[number] for number in cast("list[int]", numbers)]
        reasons = [replace(self.checked(each), proof=self._run.proof_of(each)) for each in told]
        return [x for at, x in enumerate(reasons) if all(x.text != y.text for y in reasons[:at])]

    def _rank(self, opinion: Opinion) -> Term | None:
        goal = "passes(Position, Move, Reason, Answer)"
        return self._answer(opinion, goal, Reason=as_term(opinion))

    def _answer(self, opinion: Opinion, goal: str, **bindings: Term) -> Term | None:
        bindings |= {"Position": opinion.position, "Move": opinion.move.uci()}
        return self._run.answer_for(opinion.rule, goal, bindings, self._rule_deadline())


def as_term(opinion: Opinion) -> Compound:
    """Return an opinion as `reasons.pl` takes it."""
    hook = compound(":", opinion.rule.module, opinion.rule.hook)
    return compound("reason", hook, opinion.idea, opinion.claim, opinion.centipawns)
