"""Sum up what one player keeps missing, over any number of games."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import TypedDict

import inference
from chess_expert.errors import PositionError, check_type, quoted
from chess_expert.notation.files import read_lines
from chess_expert.notation.pgn_splitting import split_games
from chess_expert.review.annotation import exercise
from chess_expert.review.games import GameReview, each_review
from chess_expert.review.marks import MARKS, Phase
from chess_expert.review.move_review import PHASES, PLURALS, MoveReview
from kb.support.did_you_mean import close_matches

NAMES_LISTED = 6

IDEAS_SHOWN = 8
UNNAMED = "no named idea"


def name_words(name: str) -> frozenset[str]:
    """Return the words of a name, without case, accents, punctuation or order."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return frozenset(re.findall(r"\w+", plain) or [name])


@dataclass(frozen=True)
class Player:
    """A name to look for. Unless it is `whole`, Kasparov also matches Garry Kasparov."""

    name: str
    whole: bool = False

    def is_called(self, name: str) -> bool:
        return (
            name_words(self.name) == name_words(name)
            if self.whole
            else name_words(self.name) <= name_words(name)
        )

    def among(self, names: Collection[str], source: str) -> "Player":
        """Find the player among the names of a file, or raise an error with the nearest ones."""
        if any(map(Player(self.name, whole=True).is_called, names)):
            return Player(self.name, whole=True)
        if any(map(self.is_called, names)):
            return self
        near = close_matches(self.name, names, NAMES_LISTED, 0)
        known = f"; the nearest names are {', '.join(map(quoted, near))}" if near else ""
        raise PositionError(f"{source} has no game by {quoted(self.name)}{known}")


def survey_games(path: str, player: str | None = None) -> tuple[int, Player | None]:
    """Count a file's games and find `player` in it, without the work of playing their moves."""
    total, names = 0, set[str]()
    for tokens in split_games(read_lines(path), path):
        total += 1
        if player is not None:
            names.update(filter(None, map(tokens.tag, ("White", "Black"))))
    if not total:
        raise PositionError(f"{path} holds no game")
    return total, None if player is None else Player(player).among(names, path)


class Habit(TypedDict):
    """An idea that goes wrong: how often it was missed and allowed, and in which phases."""

    idea: str | None
    missed: int
    allowed: int
    phases: dict[Phase, int]
    example: str


class PlayerSummary:
    """One player's marks by phase, the ideas missed and allowed most, and the cautions.

    If games were added and the player is in none, showing the summary raises a PositionError with
    the nearest names, unless the player is not `required`.
    """

    def __init__(self, player: str | Player, *, required: bool = True) -> None:
        check_type("the player", player, str | Player, "given by name")
        self.player = Player(player) if isinstance(player, str) else player
        self.names: set[str] = set()
        self._is_required = required
        self._counted: set[tuple[int, str]] = set()  # each game's number, and a digest of its text
        self._other_names: set[str] = set()  # that were met before the player's
        self._moves: Counter[Phase] = Counter()
        self._marks: dict[Phase, Counter[str]] = {phase: Counter() for phase in PHASES}
        self._cautions: Counter[str] = Counter()
        self._habits: dict[str | None, Habit] = {}

    @property
    def games(self) -> int:
        """How many of the player's games have been added."""
        return len(self._counted)

    def add(self, reviews: GameReview | Iterable[GameReview]) -> None:
        """Count the player's moves in one game or many. A game that is added again counts once."""
        for review in each_review(reviews):
            if sides := self._sides_in(review):
                self._count_game(review, sides)
            elif review.game and not self.games:
                self._other_names.update(review.game.headers[each] for each in ("White", "Black"))

    def _count_game(self, review: GameReview, sides: dict[str, str]) -> None:
        key = review.number, inference.digest(review.record.text)
        if key in self._counted:
            return
        self._counted.add(key)
        self.names.update(sides.values())
        for move in review.moves:
            if move.side in sides:
                self._moves[move.phase] += 1
                self._cautions.update(each.idea for each in move.cautions)
                if move.mark:
                    self._marks[move.phase][move.mark] += 1
                self._count_ideas(review.number, move)

    def exercises(self, reviews: GameReview | Iterable[GameReview]) -> list[str]:
        """Return a game of PGN for each of the player's mistakes, blunders and missed mates."""
        return [
            exercise(review.game, move)
            for review in each_review(reviews)
            if review.game and (sides := self._sides_in(review))
            for move in review.moves
            if move.side in sides and is_worth_practising(move)
        ]

    def _require_player(self) -> None:
        if self._is_required and self._other_names and not self.games:
            self.player.among(self._other_names, "the review")

    def _sides_in(self, review: GameReview) -> dict[str, str]:
        """Return the sides that the player has in a game, each with the name that it goes by."""
        if review.game is None:
            return {}
        names = {side: review.game.headers[side.title()] for side in ("white", "black")}
        return {side: name for side, name in names.items() if self.player.is_called(name)}

    def _count_ideas(self, number: int, move: MoveReview) -> None:
        for kind in ("missed", "allowed"):
            if found := getattr(move, kind):
                phases, example = dict.fromkeys(PHASES, 0), f"game {number}, {move.label}"
                new = Habit(idea=found.idea, missed=0, allowed=0, phases=phases, example=example)
                habit = self._habits.setdefault(found.idea, new)
                habit[kind] += 1
                habit["phases"][move.phase] += 1

    def habits(self) -> list[Habit]:
        """Return the commonest first, and last what no rule names."""
        return sorted(
            self._habits.values(),
            key=lambda each: (each["idea"] is None, -each["missed"] - each["allowed"]),
        )

    def to_json(self) -> dict[str, object]:
        self._require_player()
        return {
            "player": self.player.name,
            "names": sorted(self.names),
            "games": self.games,
            "phases": {
                phase: {"moves": self._moves[phase], **{x: self._marks[phase][x] for x in MARKS}}
                for phase in PHASES
            },
            "ideas": self.habits(),
            "cautions": dict(self._cautions.most_common()),
        }

    def heading(self) -> str:
        self._require_player()
        games = f"{self.games} game{'s' * (self.games != 1)}"
        return f"{' and '.join(sorted(self.names)) or self.player.name}, in {games}"

    def tables(self) -> Iterator[list[list[str]]]:
        """Yield tables of text, each with its headings as its first row."""
        yield [
            ["phase", "moves", *PLURALS.values()],
            *([x, str(self._moves[x]), *(str(self._marks[x][m]) for m in MARKS)] for x in PHASES),
        ]
        if habits := self.habits()[:IDEAS_SHOWN]:
            yield [
                ["idea", "missed", "allowed", "mostly in the", "for example"],
                *map(habit_row, habits),
            ]
        if cautions := self._cautions.most_common(IDEAS_SHOWN):
            yield [["caution", "times"], *([idea_name(idea), str(n)] for idea, n in cautions)]

    def __str__(self) -> str:
        return "\n\n".join([self.heading(), *map(aligned, self.tables())])


def is_worth_practising(move: MoveReview) -> bool:
    best = move.best.score
    misses_mate = move.missed is not None and best is not None and best.mate is not None
    return move.mark in ("mistake", "blunder") or misses_mate


def idea_name(idea: str | None) -> str:
    return idea.replace("_", " ") if idea else UNNAMED


def habit_row(habit: Habit) -> list[str]:
    phase = max(PHASES, key=habit["phases"].__getitem__)
    return [
        idea_name(habit["idea"]),
        str(habit["missed"]),
        str(habit["allowed"]),
        phase,
        habit["example"],
    ]


def aligned(table: list[list[str]]) -> str:
    columns = [
        [
            (str.rjust if column[1].isdigit() else str.ljust)(x, max(map(len, column)))
            for x in column
        ]
        for column in zip(*table, strict=True)
    ]
    return "\n".join("  " + "   ".join(cells).rstrip() for cells in zip(*columns, strict=True))
