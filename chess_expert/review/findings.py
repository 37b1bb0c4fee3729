"""What a review finds. These are the shapes of its JSON, from which every other view is made."""

from typing import Literal, TypedDict

Mark = Literal["inaccuracy", "mistake", "blunder"]
Phase = Literal["opening", "middlegame", "endgame"]

MARKS: dict[Mark, int] = {"blunder": 15, "mistake": 10, "inaccuracy": 5}  # points of chance lost
PLURALS: dict[Mark, str] = {
    "blunder": "blunders",
    "mistake": "mistakes",
    "inaccuracy": "inaccuracies",
}
PHASES: tuple[Phase, ...] = ("opening", "middlegame", "endgame")


class Finding(TypedDict):
    """A move that was missed or allowed. `idea` is None if only the search sees its point."""

    move: str
    san: str
    idea: str | None
    source: str | None
    text: str
    line: list[str]


class Better(Finding):
    """The search's choice. It is explained only where the move that was played falls short."""

    score: dict[str, object]


class Judgement(TypedDict):
    """A move of a game. Scores are for the side that made it, and `ply` counts from 1."""

    ply: int
    number: int
    side: str
    move: str
    san: str
    phase: Phase
    score: dict[str, object]
    chance: float
    lost: float
    mark: Mark | None
    book: bool
    best: Better
    missed: Finding | None
    allowed: Finding | None
    cautions: list[dict[str, object]]
    text: str


class Review(TypedDict):
    fen: str
    opening: dict[str, object] | None
    moves: list[Judgement]
    notes: list[str]


def mark_for(lost: float) -> Mark | None:
    return next((mark for mark, least in MARKS.items() if lost >= least), None)


def label(move: Judgement) -> str:
    """Return the move as a player cites it, such as `23...Nf6`."""
    return f"{move['number']}{'.' if move['side'] == 'white' else '...'}{move['san']}"
