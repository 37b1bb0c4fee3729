"""The values that advice is made of, and their JSON. `pipeline.Advice` adds text and HTML."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import chess

from chess_expert.advice.options import is_bundled
from chess_expert.search.endings.outcomes import Outcome
from chess_expert.search.evaluation.breakdown import EvaluationTerm
from chess_expert.search.scores import Json, Score
from inference import Proof
from kb.terms import Term

Verdict = Literal["confirmed", "playable", "refuted", "unchecked"]
Origin = Literal["rules", "search", "book", "tablebase"]

NO_SIMPLE_REASON = "There is no simple reason: it shows in the line."
KNOWN_CASE = "known_case"  # the idea that names a plan's case: it has no gain, but is always told
REASONS_SHOWN = 3
SIGNIFICANT_SHARE = 1 / 3  # of the first reason's gain, which a further one needs to be shown
DECISIVE_GAIN = 900  # centipawns; a larger gain counts as this much in that comparison


@dataclass(frozen=True)
class Reason:
    """An idea for a move. `holds` is None if it claims nothing, or if nothing was searched."""

    idea: str
    source: str | None
    text: str
    holds: bool | None = None
    proof: Proof | None = field(default=None, repr=False, compare=False)
    gain: int = field(default=0, repr=False, compare=False)
    claim: Term = field(default="positional", repr=False, compare=False)

    def to_json(self) -> Json:
        fields: Json = {"idea": self.idea, "source": self.source, "text": self.text}
        return with_proof_json(fields | {"holds": self.holds}, self.proof)


@dataclass(frozen=True)
class Caution:
    """An idea against a move, with its cost in centipawns."""

    idea: str
    source: str | None
    text: str
    cost: int
    proof: Proof | None = field(default=None, repr=False, compare=False)

    def to_json(self) -> Json:
        fields: Json = {"idea": self.idea, "source": self.source, "text": self.text}
        return with_proof_json(fields | {"cost": self.cost}, self.proof)


Remark = tuple[str, Reason | Caution | None]  # a sentence, and the idea behind it if it has one


@dataclass(frozen=True)
class Difference:
    """Why a move is worse than the `better` one. Moves are in algebraic notation.

    It `allows` mate or a loss of material, `misses` one, does both, or does neither. Its `cause` is
    what the move itself did wrong. The `reply` is told only if it shows the move up, and
    `refutation` has the reasons for it. `reasons` are those of the better move that this one lacks.
    The two lines are in words, and empty where the reasons leave nothing to add.
    """

    better: str
    allows: bool
    misses: bool
    cause: Reason | None = None
    reply: str | None = None
    refutation: tuple[Reason, ...] = ()
    reply_line: str = ""
    reasons: tuple[Reason, ...] = ()
    better_line: str = ""

    def fault_remarks(self) -> list[Remark]:
        """Return what is to be said against the move, lines apart."""
        remarks: list[Remark] = [(self.cause.text, self.cause)] if self.cause else []
        if self.reply:
            remarks += introduced(f"It allows {self.reply}.", self.refutation)
        return remarks

    def better_remarks(self, opening: str) -> list[Remark]:
        """Return what is to be said for the better move, after an `opening` that names it."""
        line: list[Remark] = [(f"{self.better_line}.", None)] if self.better_line else []
        if not (self.cause or self.refutation or self.reasons or self.allows or self.misses):
            opening = f"{opening} {NO_SIMPLE_REASON}"
        return introduced(opening, self.reasons) + line


def introduced(opening: str, reasons: Sequence[Reason]) -> list[Remark]:
    """Return the remarks of some reasons, of which the first starts with the `opening`."""
    if not reasons:
        return [(opening, None)]
    return [(f"{opening} {reasons[0].text}", reasons[0]), *((x.text, x) for x in reasons[1:])]


@dataclass(frozen=True)
class Suggestion:
    """A move with what the rules say of it and what the search found.

    `gain` is after cautions, and `finding` is the verdict in words. `reasons` has all that the
    rules say for the move, starting with those that are `told`: its point and at most two more.
    `difference` says why it is worse than the best move. `outcome` is None unless the move's
    result is certain, and `settled` says that its score has stopped falling.
    """

    move: chess.Move
    san: str
    gain: int
    verdict: Verdict
    score: Score | None
    line: tuple[chess.Move, ...]
    reasons: tuple[Reason, ...]
    cautions: tuple[Caution, ...]
    finding: str
    told: tuple[Reason, ...] = field(default=(), repr=False)
    difference: Difference | None = field(default=None, repr=False)
    outcome: Outcome | None = None
    settled: bool = False

    @property
    def point(self) -> Reason | None:
        return self.told[0] if self.told else None

    @property
    def cause(self) -> Reason | None:
        return self.difference.cause if self.difference else None

    @property
    def refutation(self) -> Reason | None:
        """The point of the reply that shows the move up."""
        return next(iter(self.difference.refutation), None) if self.difference else None

    def remarks(self, most: int = REASONS_SHOWN) -> tuple[Remark, ...]:
        """Return the sentences about the move, with at most so many reasons, and cautions."""
        told = [  # a move that is about to be faulted is not praised, unless by a coach's own rule
            each for each in self.told if not (self.difference and is_bundled(each.source))
        ]
        told = told[:most] + [each for each in told[most:] if each.idea == KNOWN_CASE]
        remarks: list[Remark] = [(reason.text, reason) for reason in told]
        against = self.difference.fault_remarks() if self.difference else []
        if not (remarks or self.difference or self.outcome) and self.verdict != "refuted":
            is_searched = self.verdict != "unchecked"
            remarks.append((NO_SIMPLE_REASON if is_searched else "No rule suggests it.", None))
        against = against or [(f"Caution: {each.text}", each) for each in self.cautions[:most]]
        return (*remarks, *against, (self.finding, None))

    def to_json(self) -> Json:
        return {
            "move": self.move.uci(),
            "san": self.san,
            "gain": self.gain,
            "verdict": self.verdict,
            "settled": self.settled,
            "outcome": self.outcome,
            "score": self.score and self.score.to_json(),
            "line": [move.uci() for move in self.line],
            "cautions": [caution.to_json() for caution in self.cautions],
            "reasons": [reason.to_json() for reason in self.reasons],
            "point": self.point and self.point.to_json(),
            "finding": self.finding,
            "cause": self.cause and self.cause.to_json(),
            "refutation": self.refutation and self.refutation.to_json(),
        }


@dataclass(frozen=True)
class Threat:
    """What the opponent would play if it were their move."""

    move: chess.Move
    san: str
    reason: Reason

    def to_json(self) -> Json:
        return {"move": self.move.uci(), "san": self.san, **self.reason.to_json()}


@dataclass(frozen=True)
class Best:
    """The move to play. `remarks` are what is to be said for it, starting with its `point`."""

    move: chess.Move
    san: str
    origin: Origin
    score: Score | None
    line: tuple[chess.Move, ...]
    remarks: tuple[Remark, ...] = field(repr=False)
    outcome: Outcome | None = None
    settled: bool = False
    point: Reason | None = None

    @property
    def text(self) -> str:
        """The whole advice for the move, on one line."""
        return " ".join([f"Play {self.san}.", *(text for text, _ in self.remarks)])

    def to_json(self) -> Json:
        return {
            "move": self.move.uci(),
            "san": self.san,
            "origin": self.origin,
            "settled": self.settled,
            "outcome": self.outcome,
            "score": self.score and self.score.to_json(),
            "line": [move.uci() for move in self.line],
            "point": self.point and self.point.to_json(),
            "text": self.text,
        }


@dataclass(frozen=True)
class Effort:
    """How far the search got. A node is a move made. `verifier` names any other engine."""

    depth: int = 0
    nodes: int = 0
    seconds: float = 0.0
    verifier: str | None = None

    def to_json(self) -> Json:
        fields: Json = {"depth": self.depth, "nodes": self.nodes, "seconds": round(self.seconds, 3)}
        return fields | {"verifier": self.verifier} if self.verifier else fields


@dataclass(frozen=True)
class Opening:
    """An opening's name, and its `plans`: a sentence for each side, the side to move first."""

    eco: str
    name: str
    plans: tuple[str, ...]

    @property
    def plan(self) -> str | None:
        return " ".join(self.plans) or None

    def to_json(self) -> Json:
        return {"eco": self.eco, "name": self.name, "plan": self.plan}


@dataclass(frozen=True)
class Structure:
    """A pawn structure in words, and the `plans` that the lines show, the side to move first."""

    idea: str
    text: str
    plans: tuple[str, ...]

    def to_json(self) -> Json:
        return {"idea": self.idea, "text": self.text, "plans": list(self.plans)}


@dataclass(frozen=True)
class Bid:
    """One legal move of an `Agent`, with its gain in centipawns.

    `gain` is `attack + rescue + prepares - exposes`.
    """

    move: chess.Move
    san: str
    gain: int
    attack: int
    rescue: int
    prepares: int
    exposes: int
    reason: Reason | None  # the strongest, if the piece puts the move forward

    def parts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in ("attack", "rescue", "prepares", "exposes")}

    def to_json(self) -> Json:
        fields: Json = {"move": self.move.uci(), "san": self.san, "gain": self.gain}
        return {**fields, **self.parts(), "idea": self.reason and self.reason.idea}


@dataclass(frozen=True)
class Agent:
    """A piece of the side to move, with its legal moves, best first."""

    piece: str
    square: str
    value: int
    moves: tuple[Bid, ...]

    @property
    def wants(self) -> Bid | None:
        """Its best move, unless no idea speaks for any."""
        return next((bid for bid in self.moves if bid.reason), None)

    def to_json(self) -> Json:
        return {
            "piece": self.piece,
            "square": self.square,
            "value": self.value,
            "wants": self.wants and self.wants.move.uci(),
            "moves": [bid.to_json() for bid in self.moves],
        }


@dataclass(frozen=True)
class Assessment:
    """All that the expert has found about a position.

    `best` is None only when the game is over, and then `result` says how it ended. `asked` judges
    the move that the caller asked about. `notes` tell of rules that were skipped and of anything
    mended in the position. `terms` is None until `with_terms` fills it in. `outcome` is the result
    for the side to move, where that is certain.
    """

    fen: str
    mode: str | None = None
    best: Best | None = None
    suggestions: tuple[Suggestion, ...] = ()
    search: Effort = Effort()
    asked: Suggestion | None = None
    result: str | None = None
    winner: str | None = None
    notes: tuple[str, ...] = ()
    terms: tuple[EvaluationTerm, ...] | None = None
    threat: Threat | None = None
    opening: Opening | None = None
    agents: tuple[Agent, ...] | None = None
    outcome: Outcome | None = None
    structure: Structure | None = None

    def summary(self) -> str:
        """Return the advice on one line."""
        if self.best:
            return self.best.text
        how = (self.result or "").replace("_", " ")
        outcome = f"{self.winner.capitalize()} won" if self.winner else "it is drawn"
        return f"The game is over: {outcome} by {how}."

    def best_remarks(self) -> tuple[Remark, ...]:
        """Return what is to be said for the best move."""
        return self.best.remarks if self.best else ()

    def to_json(self) -> Json:
        answer: Json = {
            "fen": self.fen,
            "mode": self.mode,
            "outcome": self.outcome,
            "best": self.best and self.best.to_json(),
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "threat": self.threat and self.threat.to_json(),
            "opening": self.opening and self.opening.to_json(),
            "structure": self.structure and self.structure.to_json(),
            "search": self.search.to_json(),
        }
        if self.asked:
            answer["asked"] = self.asked.to_json()
        if self.result:
            answer |= {"result": self.result, "winner": self.winner}
        if self.terms is not None:
            answer["terms"] = [{"name": term.name, "cp": term.centipawns} for term in self.terms]
        if self.agents is not None:
            answer["agents"] = [agent.to_json() for agent in self.agents]
        if self.notes:
            answer["notes"] = list(self.notes)
        return answer


def significant_reasons(reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """Choose the reasons to tell where no search can test them, leaving out the small ones."""
    least = min(reasons[0].gain, DECISIVE_GAIN) * SIGNIFICANT_SHARE if reasons else 0
    kept = [*reasons[:1], *(each for each in reasons[1:] if each.gain >= least)]
    cases = [each for each in reasons if each.idea == KNOWN_CASE]
    kept = kept[: REASONS_SHOWN - len(cases)] + cases
    return tuple({each.text: each for each in kept}.values())


def with_proof_json(fields: Json, proof: Proof | None) -> Json:
    return fields if proof is None else fields | {"proof": proof.to_json()}
