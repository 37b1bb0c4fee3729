"""What is said of one move: the ideas for and against it, and the search's verdict."""

from dataclasses import dataclass, field
from typing import Literal

import chess

from inference import Proof

Verdict = Literal["confirmed", "playable", "refuted", "unchecked"]
Json = dict[str, object]

KNOWN_CASE = "known_case"  # the idea that names a plan's case: it has no gain, but is always told
REASONS_SHOWN = 3
WEIGHTY_SHARE = 1 / 3  # of the first reason's gain, which a further one needs to be worth saying
DECISIVE_GAIN = 900  # centipawns; a larger gain counts as this much in that comparison


@dataclass(frozen=True)
class Score:
    """Centipawns or moves to mate, for the side to move. Exactly one of them is set."""

    cp: int | None = None
    mate: int | None = None

    def __str__(self) -> str:
        if self.mate is None:
            return f"{(self.cp or 0) / 100:+.2f}"
        return f"mate in {self.mate}" if self.mate > 0 else f"mated in {-self.mate}"

    def to_json(self) -> Json:
        return {"cp": self.cp} if self.mate is None else {"mate": self.mate}


@dataclass(frozen=True)
class Reason:
    """An idea for a move. `holds` is None if it claims nothing, or if nothing was searched."""

    idea: str
    source: str | None
    text: str
    holds: bool | None = None
    proof: Proof | None = field(default=None, repr=False, compare=False)
    gain: int = field(default=0, repr=False, compare=False)

    def to_json(self) -> Json:
        fields: Json = {"idea": self.idea, "source": self.source, "text": self.text}
        return proved(fields | {"holds": self.holds}, self.proof)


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
        return proved(fields | {"cost": self.cost}, self.proof)


Remark = tuple[str, Reason | Caution | None]  # a sentence, and the idea behind it if it has one


@dataclass(frozen=True)
class Suggestion:
    """A move with what the rules say of it and what the search found.

    `gain` is after cautions, `finding` is the verdict in words, and `refutation` is the rules'
    reason for the `reply` that refutes the move, which is written as `1...Qh4+`.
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
    refutation: Reason | None = None
    reply: str | None = None

    def remarks(self, most: int = REASONS_SHOWN) -> tuple[Remark, ...]:
        """Return the sentences about the move, with at most so many reasons, and cautions."""
        sound = [reason for reason in self.reasons if reason.holds is not False]
        shown = weighty(sound)[:most]
        shown += [each for each in sound if each.idea == KNOWN_CASE and each not in shown]
        if self.san.endswith("#"):  # what else a mate does is beside the point
            shown = [each for each in sound if "mate" in each.idea][: min(most, 2)] or sound[:1]
        if self.verdict == "refuted" and self.reasons and self.reasons[0] not in sound:
            shown = []  # its aim was the idea that failed
        remarks: list[Remark] = [(reason.text, reason) for reason in shown or self.reasons[:1]]
        if not self.reasons:
            remarks.append(("No rule suggests it.", None))
        elif not shown and self.refutation is None:
            remarks.append(("But the search does not bear out what that promises.", None))
        if not (self.is_vindicated or self.refutation):  # which says it better
            remarks += [(f"Caution: {each.text}", each) for each in self.cautions[:most]]
        remarks.append((self.finding, None))
        if self.refutation:
            remarks.append((f"{self.reply}: {self.refutation.text}", self.refutation))
        return tuple(remarks)

    @property
    def is_vindicated(self) -> bool:
        """Has the search shown that it mates, whatever the cautions say?"""
        return self.verdict == "confirmed" and forces_mate(self.score)

    def to_json(self) -> Json:
        return {
            "move": self.move.uci(),
            "san": self.san,
            "gain": self.gain,
            "verdict": self.verdict,
            "score": self.score and self.score.to_json(),
            "line": [move.uci() for move in self.line],
            "cautions": [caution.to_json() for caution in self.cautions],
            "reasons": [reason.to_json() for reason in self.reasons],
            "finding": self.finding,
            "refutation": self.refutation and self.refutation.to_json(),
        }


def forces_mate(score: Score | None) -> bool:
    return score is not None and (score.mate or 0) > 0


def weighty(reasons: list[Reason]) -> list[Reason]:
    """Leave out the reasons that are small beside the first, or that repeat its words."""
    least = min(reasons[0].gain, DECISIVE_GAIN) * WEIGHTY_SHARE if reasons else 0
    kept = [*reasons[:1], *(each for each in reasons[1:] if each.gain >= least)]
    return [each for at, each in enumerate(kept) if all(each.text != x.text for x in kept[:at])]


def proved(fields: Json, proof: Proof | None) -> Json:
    return fields if proof is None else fields | {"proof": proof.to_json()}
