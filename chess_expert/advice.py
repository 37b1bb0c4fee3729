"""What the chess expert answers, with its text and its JSON."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import chess

from chess_expert.search import Term, terms
from chess_expert.suggestion import Json, Reason, Remark, Score, Suggestion

Origin = Literal["rules", "search", "book", "tablebase"]

SENTENCE_GAP = re.compile(r"(?<=[a-z]\.) ")  # the dot of a move's number ends no sentence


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
class Opening:
    """`plans` are a sentence for each side, the side to move first. A table gives none."""

    eco: str
    name: str
    plans: tuple[str, ...]

    @property
    def plan(self) -> str | None:
        return " ".join(self.plans) or None

    def to_json(self) -> Json:
        return {"eco": self.eco, "name": self.name, "plan": self.plan}


@dataclass(frozen=True)
class Bid:
    """A piece's move. `gain` is `attack + rescue + prepares - exposes`, in centipawns."""

    move: chess.Move
    san: str
    gain: int
    attack: int
    rescue: int
    prepares: int
    exposes: int
    reason: Reason | None  # the weightiest, if the piece puts the move forward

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
    threat: Threat | None = None
    opening: Opening | None = None
    agents: tuple[Agent, ...] | None = None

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

    def case_for_best(self) -> tuple[Remark, ...]:
        """Return what is to be said for the best move."""
        if self.best is None:
            return ()
        for each in self.suggestions:
            if each.move == self.best.move:
                return each.remarks()
        words = self.best.text.removeprefix(f"Play {self.best.san}. ")
        return tuple((text, None) for text in SENTENCE_GAP.split(words))

    def __str__(self) -> str:
        from chess_expert.views.text import as_text

        return as_text(self)

    def to_html(self) -> str:
        """Return a page that needs no other file."""
        from chess_expert.views.page import as_page

        return as_page(self)

    def to_json(self) -> Json:
        answer: Json = {
            "fen": self.fen,
            "mode": self.mode,
            "best": self.best and self.best.to_json(),
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "threat": self.threat and self.threat.to_json(),
            "opening": self.opening and self.opening.to_json(),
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
