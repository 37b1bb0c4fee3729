"""What the chess expert answers, with its text and its JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

import chess

from chess_expert.search import Term, terms
from inference import Proof

Verdict = Literal["confirmed", "playable", "refuted", "unchecked"]
Origin = Literal["rules", "search"]
Json = dict[str, object]

CITATION_COLUMN = 61  # characters before a reason's idea and source
ALTERNATIVES_SHOWN = 3
TERMS_SHOWN = 5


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

    def to_json(self) -> Json:
        return {"idea": self.idea, "source": self.source, "text": self.text, "holds": self.holds}


@dataclass(frozen=True)
class Caution:
    """An idea against a move, with its cost in centipawns."""

    idea: str
    source: str | None
    text: str
    cost: int
    proof: Proof | None = field(default=None, repr=False, compare=False)

    def to_json(self) -> Json:
        return {"idea": self.idea, "source": self.source, "text": self.text, "cost": self.cost}


@dataclass(frozen=True)
class Suggestion:
    """A move with what the rules say of it and what the search found.

    `gain` is after cautions, `finding` is the verdict in words, and `refutation` is the rules'
    reason for the reply that refutes the move.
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

    def remarks(self) -> Iterator[tuple[str, Reason | Caution | None]]:
        """Yield each sentence about the move, with the idea behind it if there is one."""
        sound = [reason for reason in self.reasons if reason.holds is not False]
        if self.san.endswith("#"):  # what else a mate does is beside the point
            del sound[1:]
        for reason in sound or self.reasons[:1]:
            yield reason.text, reason
        if not self.reasons:
            yield "No rule suggests it.", None
        elif not sound and self.refutation is None:
            yield "But the search does not bear out what that promises.", None
        for caution in self.cautions:
            yield f"Caution: {caution.text}", caution
        yield self.finding, None
        if self.refutation:
            yield self.refutation.text, self.refutation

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


@dataclass(frozen=True)
class Best:
    """The move to play. `text` is the whole advice for it, on one line."""

    move: chess.Move
    san: str
    origin: Origin
    score: Score | None
    line: tuple[chess.Move, ...]
    text: str

    def to_json(self) -> Json:
        return {
            "move": self.move.uci(),
            "san": self.san,
            "origin": self.origin,
            "score": self.score and self.score.to_json(),
            "line": [move.uci() for move in self.line],
            "text": self.text,
        }


@dataclass(frozen=True)
class Effort:
    """How far the search got. A node is a move made."""

    depth: int = 0
    nodes: int = 0
    seconds: float = 0.0

    def to_json(self) -> Json:
        return {"depth": self.depth, "nodes": self.nodes, "seconds": round(self.seconds, 3)}


@dataclass(frozen=True)
class Advice:
    """`best` is None only when the game is over, and then `result` says how it ended.

    `asked` judges the move that the caller asked about. `notes` tell of rules that were skipped
    and of anything mended in the position. `terms` is None until `with_terms` fills it in.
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
    terms: tuple[Term, ...] | None = None

    def with_terms(self) -> "Advice":
        """Add the terms of the position's evaluation, unless the game is over."""
        return replace(self, terms=tuple(terms(chess.Board(self.fen)))) if self.best else self

    def summary(self) -> str:
        """Return the advice on one line."""
        if self.best:
            return self.best.text
        how = (self.result or "").replace("_", " ")
        outcome = f"{self.winner.capitalize()} won" if self.winner else "it is drawn"
        return f"The game is over: {outcome} by {how}."

    def __str__(self) -> str:
        if self.best is None:
            return self.summary()
        best, asked = self.best, self.asked
        opening = f"Play {best.san}."
        chosen = next((each for each in self.suggestions if each.move == best.move), None)
        parts = [paragraph(opening, chosen) if chosen else best.text.replace(". ", ".\n  ", 2)]
        if asked and asked.move == best.move:
            parts.append(f"What about {asked.san}? That is the move to play.")
        elif asked:
            parts.append(paragraph(f"What about {asked.san}?", asked))
        shown = (best.move, asked and asked.move)
        others = alternatives(each for each in self.suggestions if each.move not in shown)
        for other in islice(others, ALTERNATIVES_SHOWN):
            lead = "Not" if other.verdict == "refuted" else "Or"
            parts.append(paragraph(f"{lead} {other.san}.", other))
        if self.terms is not None:
            parts.append(balance(self.terms, chess.Board(self.fen).turn))
        return "\n\n".join(parts)

    def to_json(self) -> Json:
        answer: Json = {
            "fen": self.fen,
            "mode": self.mode,
            "best": self.best and self.best.to_json(),
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "search": self.search.to_json(),
        }
        if self.asked:
            answer["asked"] = self.asked.to_json()
        if self.result:
            answer |= {"result": self.result, "winner": self.winner}
        if self.terms is not None:
            answer["terms"] = [{"name": term.name, "cp": term.centipawns} for term in self.terms]
        if self.notes:
            answer["notes"] = list(self.notes)
        return answer


def alternatives(suggestions: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """Leave out refuted moves whose idea has been shown refuted already."""
    refuted = set()
    for suggestion in suggestions:
        idea = suggestion.reasons[0].idea
        if suggestion.verdict != "refuted":
            yield suggestion
        elif idea not in refuted:
            refuted.add(idea)
            yield suggestion


def balance(parts: tuple[Term, ...], side: chess.Color) -> str:
    """Return the evaluation with its largest terms, in pawns."""
    total = Score(sum(term.centipawns for term in parts))
    shown = list(parts[:TERMS_SHOWN])
    if rest := sum(term.centipawns for term in parts[TERMS_SHOWN:]):
        shown.append(Term("the rest", rest))
    heading = f"As it stands, before any tactics: {total} for {'White' if side else 'Black'}."
    return "\n".join(
        [heading, *(f"  {Score(term.centipawns)!s:>6}  {term.name}" for term in shown)]
    )


def paragraph(heading: str, suggestion: Suggestion) -> str:
    lines = [heading]
    for text, idea in suggestion.remarks():
        citation = ", ".join(filter(None, (idea.idea, idea.source))) if idea else ""
        lines.append(f"{f'  {text}  ':<{CITATION_COLUMN}}{citation}".rstrip())
    return "\n".join(lines)
