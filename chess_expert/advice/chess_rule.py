"""Run one clause of a hook such as suggest/5 by itself, and find the sentence that explains it.

Each clause is copied under a number, so that a rule that fails or loops harms no other.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from time import monotonic
from typing import cast

import chess

from chess_expert.advice.hooks import HOOKS
from chess_expert.advice.options import is_bundled
from chess_expert.errors import RuleError
from inference import COMPILED, ClauseInfo, Engine, Halt, Limits, Proof
from kb.errors import HornbookError
from kb.terms import Compound, Number, Term, Var, compound, variables
from kb.writer import show

REASON_COPY = "$reason"  # the copy of a clause is '$reason'(Head, Number, Values)
SLOWNESS = 1 if COMPILED else 100  # the factor on every limit of time
REPLAY_SECONDS = 5 * SLOWNESS
MAX_ANSWERS = 2000  # of one clause in one position
MAX_CENTIPAWNS = 10**9
LOOPS = "it loops, or needs more time or memory than a rule gets"
OPINION = "$opinion"  # a copy of each clause under a number, by which it can be called alone
RULE_NAMES = dict(zip(HOOKS, ("suggestion", "caution", "reason", "criticism"), strict=True))

Template = tuple[str, Mapping[str, Term]]  # a sentence, and what its variables stand for


@dataclass(frozen=True)
class ClauseReason:
    """A clause's `@reason`, with the values of its variables in one solution."""

    template: str
    values: Mapping[str, Term]
    source: str | None


class ReasonLookup:
    """Finds the clause by which a goal holds, and so the `@reason` that applies.

    Recording a proof would tell, but costs several times as much as running a numbered copy of the
    clauses. It serves one module, whose predicates must be known to end.
    """

    def __init__(self, engine: Engine, module: str) -> None:
        self._engine, self._module = engine, module
        self._clauses: list[ClauseInfo] = []
        self._prepared: set[tuple[str, int]] = set()

    def prepare(self, name: str, arity: int) -> None:
        """Copy a predicate. That changes the program, so it is done before any position."""
        if (name, arity) in self._prepared:
            return
        self._prepared.add((name, arity))
        for clause in self._engine.clauses(name, arity, self._module):
            head, body = head_and_body(clause)
            copy = compound(REASON_COPY, head, len(self._clauses), reason_variables(clause))
            self._engine.add(compound(":-", copy, body), self._module)
            self._clauses.append(clause)

    def find(self, goal: Compound) -> ClauseReason | None:
        """Return the `@reason` of the first clause that proves a prepared goal, if it has one."""
        question = compound(REASON_COPY, goal, Var("Number"), Var("Values"))
        with self._engine.query(question, module=self._module) as query:
            found = next(query, {})
        return self.reason(found.get("Number"), found.get("Values"))

    def reason(self, number: Term | None, pairs: Term | None) -> ClauseReason | None:
        """Return the `@reason` of the copy that gave this number, with its values."""
        if not (isinstance(number, int) and isinstance(pairs, list)):
            return None
        clause = self._clauses[number]
        return (
            ClauseReason(clause.reason, values_of(pairs), clause.source) if clause.reason else None
        )


@dataclass(frozen=True)
class Opinion:
    """What a rule says for or against a move. `subject` holds the values for its sentence."""

    move: chess.Move
    idea: str
    claim: Term
    centipawns: int
    rule: "ChessRule" = field(repr=False)
    position: Term = field(repr=False)
    subject: Term = field(repr=False)
    deadline: float = field(default=math.inf, repr=False)  # for running a user's rule again

    @property
    def source(self) -> str | None:
        return self.rule.source

    def template(self) -> Template:
        """Return the sentence and its values. Like `proof`, call it before the position changes."""
        return self._template

    def proof(self) -> Proof | None:
        return self.rule.proof(self)

    @cached_property
    def _template(self) -> Template:
        return self.rule.template(self)


class ChessRule:
    """One clause of one of the `HOOKS`. `idea` is None if its body works the idea out."""

    def __init__(self, engine: Engine, module: str, number: int, clause: ClauseInfo) -> None:
        head, body = head_and_body(clause)
        assert isinstance(head, Compound)
        self.module = module
        self.source = clause.source
        self.is_bundled = is_bundled(clause.source)
        self.hook = head.functor
        self.is_caution = self.hook == "caution"
        self.idea = head.args[2] if isinstance(head.args[2], str) else None
        self._engine = engine
        self.number = number
        self._head, self._body = head, body
        self._reason = clause.reason
        self._clause = clause
        self._varies = False  # whether the condition's sentence depends on which clause holds
        self._reason_lookup: ReasonLookup | None = None

    def __str__(self) -> str:
        kind = RULE_NAMES[self.hook]
        name = f"the {kind} {self.idea}" if self.idea else f"a {kind}"
        return f"{self.source}: {name}" if self.source else name

    def prepare(self, reason_lookup: ReasonLookup | None) -> None:
        """Add the clause's numbered copy, which takes the moves to judge or `any`.

        A rule that is not known to end gets no `reason_lookup`: a timed proof finds its `@reason`.
        """
        position, move, idea, *claim, amount = self._head.args
        condition = None if self._reason else self._explaining_condition()
        subject: Term = condition or reason_variables(self._clause)
        self._varies = bool(condition and self._has_reasons(condition))
        moves, body = Var(), self._body
        if condition and reason_lookup and self._varies:  # the copy tells which clause has held
            self._reason_lookup = reason_lookup
            reason_lookup.prepare(condition.functor, len(condition.args))
            subject = compound(REASON_COPY, condition, Var(), Var())
            body = with_condition(body, condition, subject)
        # A caution that spells out its move is let through, so that an illegal one is noticed.
        if not (self.is_caution and isinstance(move, str)):
            chosen = compound(":", "chess", compound("among", move, moves))
            body = compound(",", chosen, body)
        answer = [move, idea, claim[0] if claim else "positional", amount, subject]
        head = compound(OPINION, self.number, position, moves, answer)
        self._engine.add(compound(":-", head, body), self.module)

    def _explaining_condition(self) -> Compound | None:
        """Return the condition named as the idea, else one that the same file puts into words."""
        goals = list(conditions(self._body))
        named = (goal for goal in goals if goal.functor == self.idea)
        local = sorted(filter(self._is_local, goals), key=lambda goal: not self._has_reasons(goal))
        return next(filter(self._has_sentence, chain(named, local)), None)

    def _clauses_of(self, goal: Compound) -> list[ClauseInfo]:
        return self._engine.clauses(goal.functor, len(goal.args), self.module)

    def _has_sentence(self, goal: Compound) -> bool:
        doc = self._engine.doc(goal.functor, len(goal.args), self.module)
        return bool(doc and doc.sentence) or self._has_reasons(goal)

    def _has_reasons(self, goal: Compound) -> bool:
        return any(each.reason for each in self._clauses_of(goal))

    def _is_local(self, goal: Compound) -> bool:
        return any(file_of(each.source) == file_of(self.source) for each in self._clauses_of(goal))

    def answers(self, position: Term, moves: Sequence[str] | None, limits: Limits) -> list[Term]:
        """Return the rule's solutions, not yet known to make sense, for some moves or for any."""
        answer = Var("Answer")
        chosen: Term = "any" if moves is None else [*moves]
        goal = compound(OPINION, self.number, position, chosen, answer)
        answers = []
        with self._engine.query(goal, module=self.module, limits=limits) as query:
            for values in query:
                answers.append(values["Answer"])
                if len(answers) > MAX_ANSWERS:
                    raise RuleError(LOOPS)
        return answers

    def opinion(
        self, answer: Term, position: Term, legal: Mapping[str, chess.Move], deadline: float
    ) -> Opinion:
        """Check one of the rule's answers, and return it as an opinion."""
        assert isinstance(answer, list)
        move, idea, claim, amount, subject = answer
        if isinstance(move, Var):
            raise RuleError("it names no move: bind Move, with moves/5 for instance")
        if not isinstance(move, str) or move not in legal:
            raise RuleError(f"it names {show(move)}, which is not a legal move (written as g1f3)")
        if not isinstance(idea, str):
            raise RuleError(f"its idea must be an atom, not {show(idea)}")
        if not (isinstance(amount, Number) and -MAX_CENTIPAWNS <= amount <= MAX_CENTIPAWNS):
            what = "cost" if self.is_caution else "gain"
            raise RuleError(f"its {what} must be a number of centipawns, not {show(amount)}")
        return Opinion(legal[move], idea, claim, round(amount), self, position, subject, deadline)

    def template(self, opinion: Opinion) -> Template:
        """Return an opinion's sentence: the `@reason`, else its condition's, else its idea."""
        subject = opinion.subject
        if self._reason and isinstance(subject, list):
            return self._reason, values_of(subject)
        if isinstance(subject, Compound):
            if self._reason_lookup:
                if found_reason := self._reason_lookup.reason(*subject.args[1:]):
                    return found_reason.template, found_reason.values
                subject = cast("Compound", subject.args[0])
            elif self._varies and (step := self._first_proof(subject, opinion)) and step.template:
                return step.template, step.values
            doc = self._engine.doc(subject.functor, len(subject.args), self.module)
            if doc and doc.sentence:
                return doc.sentence, dict(zip(doc.parameters, subject.args, strict=False))
        return opinion.idea.replace("_", " ").strip() or "an idea without a name", {}

    def proof(self, opinion: Opinion) -> Proof | None:
        """Run the rule again for one opinion, recording why it holds."""
        claim = [] if self.is_caution else [opinion.claim]
        given = opinion.position, opinion.move.uci(), opinion.idea, *claim
        exact = self._first_proof(compound(self._head.functor, *given, opinion.centipawns), opinion)
        return exact or self._first_proof(compound(self._head.functor, *given, Var()), opinion)

    def _first_proof(self, goal: Term, opinion: Opinion) -> Proof | None:
        """Prove a goal again. That may fail, if the rule relies on its arguments being unbound."""
        seconds = min(REPLAY_SECONDS, (opinion.deadline - monotonic()) / 2)
        if seconds <= 0:
            return None
        limits = Limits(seconds=seconds, memory=256 << 20)
        with (
            suppress(HornbookError, Halt),
            self._engine.query(goal, module=self.module, limits=limits, explain=True) as query,
        ):
            next(query, None)
            return query.proof
        return None


def conditions(body: Term) -> Iterator[Compound]:
    """Yield the goals that have held whenever `body` has."""
    match body:
        case Compound(",", parts) | Compound("once", parts):
            for part in parts:
                yield from conditions(part)
        case Compound():
            yield body


def with_condition(body: Term, old: Compound, new: Term) -> Term:
    """Return `body` with one of its `conditions` replaced."""
    match body:
        case Compound("," | "once" as name, parts):
            return Compound(name, tuple(with_condition(part, old, new) for part in parts))
    return new if body is old else body


def file_of(source: str | None) -> str:
    return (source or "").rpartition(":")[0]


def head_and_body(clause: ClauseInfo) -> tuple[Term, Term]:
    match clause.term:
        case Compound(":-", (head, body)):
            return head, body
    return clause.term, "true"


def reason_variables(clause: ClauseInfo) -> list[Term]:
    """Return `Name = Variable` for each variable that the clause's `@reason` speaks of."""
    named = set(re.findall(r"\w+", clause.reason or ""))
    return [compound("=", each.name, each) for each in variables(clause.term) if each.name in named]


def values_of(pairs: list[Term]) -> dict[str, Term]:
    return {str(each.args[0]): each.args[1] for each in pairs if isinstance(each, Compound)}
