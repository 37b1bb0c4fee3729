"""The review of one move, and its JSON, which is also what a journal stores."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from chess_expert.advice.results import Caution, Reason
from chess_expert.review.marks import Mark, Phase as Phase, Praise
from chess_expert.search.scores import Json, Score

PLURALS: dict[Mark, str] = {
    "blunder": "blunders",
    "mistake": "mistakes",
    "inaccuracy": "inaccuracies",
}
PRAISE: dict[Praise, str] = {
    "only_move": "Well found: the only good move.",
    "sacrifice": "Well found: a sound sacrifice.",
}
PHASES: tuple[Phase, ...] = ("opening", "middlegame", "endgame")


@dataclass(frozen=True)
class Finding:
    """A move that was missed or allowed, and its line. Moves are in UCI notation.

    `idea` is None if only the search sees its point. Only the search's best move has a `score`.
    """

    move: str
    san: str
    idea: str | None
    source: str | None
    text: str
    line: tuple[str, ...]
    score: Score | None = None

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Finding":
        score = Score.from_json(data["score"]) if "score" in data else None
        return cls(**{**data, "line": tuple(data["line"]), "score": score})

    def to_json(self) -> Json:
        data: Json = {**vars(self), "line": list(self.line)}
        del data["score"]
        return data | {"score": self.score.to_json()} if self.score else data


@dataclass(frozen=True)
class MoveReview:
    """A move of a game. Scores are for the side that made it, and `ply` counts from 1.

    `chance` is the winning chance after it, of which it `lost` so many points. `best` is the
    search's choice, explained only if the move falls short or earns `praise`. `cause` is what the
    move itself did wrong, such as leaving a piece unguarded. `text` is all of it in words.
    """

    ply: int
    number: int
    side: str
    move: str
    san: str
    phase: Phase
    score: Score
    chance: float
    lost: float
    mark: Mark | None
    book: bool
    best: Finding
    missed: Finding | None
    allowed: Finding | None
    cautions: tuple[Caution, ...]
    text: str
    praise: Praise | None = None
    cause: Reason | None = None

    @property
    def label(self) -> str:
        """The move as a player cites it, such as `23...Nf6`."""
        return f"{self.number}{'.' if self.side == 'white' else '...'}{self.san}"

    def __str__(self) -> str:
        return f"{self.label} {self.text}".rstrip()

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "MoveReview":
        values = {each.name: data[each.name] for each in fields(cls) if each.name in data}
        for name in ("best", "missed", "allowed"):
            values[name] = data[name] and Finding.from_json(data[name])
        values["score"] = Score.from_json(data["score"])
        values["cautions"] = tuple(Caution(**each) for each in data["cautions"])
        values["cause"] = Reason(**data["cause"]) if data.get("cause") else None
        return cls(**values)

    def to_json(self) -> Json:
        return {
            **vars(self),
            "score": self.score.to_json(),
            "best": self.best.to_json(),
            "missed": self.missed and self.missed.to_json(),
            "allowed": self.allowed and self.allowed.to_json(),
            "cause": self.cause and self.cause.to_json(),
            "cautions": [each.to_json() for each in self.cautions],
        }
