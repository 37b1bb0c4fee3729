"""One clause of suggest/5 or caution/4, run on its own so that its faults stay its own."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import monotonic

import chess

from chess_expert.errors import RuleError
from inference import Clause, Engine, Limits, Proof
from kb.terms import Compound, Number, Term, Var, compound
from kb.writer import show

MODULE = "chess"
MAX_ANSWERS = 2000  # of one clause in one position
MAX_CENTIPAWNS = 10**9
LOOPS = "it loops, or needs more time or memory than a rule gets"


@dataclass(frozen=True)
class Opinion:
    """What a rule says for or against a move: `template` words it, filled with `values`."""

    move: chess.Move
    idea: str
    claim: Term
    centipawns: int
    source: str | None
    template: str = field(repr=False)
    values: Mapping[str, Term] = field(repr=False)
    proof: Proof | None = field(repr=False)


@dataclass(frozen=True)
class Answer:
    """A solution of a rule's body, not yet known to make sense."""

    values: Mapping[str, Term]
    proof: Proof | None


class Rule:
    def __init__(self, clause: Clause) -> None:
        head: Term = clause.term
        body: Term = "true"
        if isinstance(head, Compound) and head.functor == ":-":
            head, body = head.args
        assert isinstance(head, Compound)
        self.head = head
        self.body = body
        self.source = clause.source
        self.reason = clause.reason
        self.is_caution = head.functor == "caution"
        self.idea = head.args[2] if isinstance(head.args[2], str) else None

    def __str__(self) -> str:
        kind = "caution" if self.is_caution else "suggestion"
        name = f"the {kind} {self.idea}" if self.idea else f"a {kind}"
        return f"{self.source}: {name}" if self.source else name

    def answers(
        self, engine: Engine, position: Term, moves: Sequence[chess.Move] | None, limits: Limits
    ) -> list[Answer]:
        """Return the rule's solutions, for each of some moves or for any move."""
        # No variable in a rule file can have one of these names.
        move, claim = Var("$move"), [] if self.is_caution else [Var("$claim")]
        call = compound(self.head.functor, position, move, Var("$idea"), *claim, Var("$amount"))
        goal = compound(",", compound("=", self.head, call), compound("call", self.body))
        # A caution that spells out its move is let through, so that an illegal one is noticed.
        if moves is not None and not (self.is_caution and isinstance(self.head.args[1], str)):
            goal = compound(",", one_of(move, moves), goal)
        # The engine's clock stands still while a proof is handed over, so there is a second one.
        deadline = monotonic() + 2 * (limits.seconds or math.inf)
        answers = []
        with engine.query(goal, module=MODULE, limits=limits, explain=True) as query:
            for values in query:
                answers.append(Answer(values, query.proof))
                if len(answers) > MAX_ANSWERS or monotonic() > deadline:
                    raise RuleError(LOOPS)
        return answers

    def opinion(self, answer: Answer, legal: Mapping[str, chess.Move]) -> Opinion:
        move, idea, amount = (answer.values[name] for name in ("$move", "$idea", "$amount"))
        if isinstance(move, Var):
            raise RuleError("it names no move: bind Move, with moves/5 for instance")
        if not isinstance(move, str) or move not in legal:
            raise RuleError(f"it names {show(move)}, which is not a legal move (written as g1f3)")
        if not isinstance(idea, str):
            raise RuleError(f"its idea must be an atom, not {show(idea)}")
        if not (isinstance(amount, Number) and -MAX_CENTIPAWNS <= amount <= MAX_CENTIPAWNS):
            what = "cost" if self.is_caution else "gain"
            raise RuleError(f"its {what} must be a number of centipawns, not {show(amount)}")
        claim = answer.values.get("$claim", "positional")
        template, values = self.words(idea, answer)
        return Opinion(
            legal[move], idea, claim, round(amount), self.source, template, values, answer.proof
        )

    def words(self, idea: str, answer: Answer) -> tuple[str, Mapping[str, Term]]:
        """Take the clause's `@reason`, else a condition's doc comment, else the idea's name.

        The condition is the one named as the idea, else the first that the same file defines.
        """
        if self.reason:
            return self.reason, answer.values
        conditions = answer.proof.because if answer.proof else ()
        worded = [step for step in conditions if step.template]
        named = (step for step in worded if getattr(step.goal, "functor", None) == idea)
        local = (step for step in worded if step.source and same_file(step.source, self.source))
        if step := next(named, None) or next(local, None):
            return step.template or "", step.values
        return idea.replace("_", " ").strip() or "an idea without a name", {}


def one_of(move: Var, moves: Sequence[chess.Move]) -> Term:
    """Return a goal that binds `move` to each in turn. A user may have redefined member/2."""
    goal: Term = "fail"
    for each in reversed(moves):
        goal = compound(";", compound("=", move, each.uci()), goal)
    return goal


def same_file(source: str, other: str | None) -> bool:
    return source.rpartition(":")[0] == (other or "").rpartition(":")[0]
