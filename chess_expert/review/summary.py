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
from chess_expert.review.exercises import exercises_in
from chess_expert.review.games import GameReview, each_review
from chess_expert.review.idea_names import fault_name, idea_name
from chess_expert.review.marks import MARKS, Phase
from chess_expert.review.move_review import PHASES, PLURALS, MoveReview
from chess_expert.review.trends import PER_MOVES, Change, Tally, change_in, date_of, periods_of
from kb.support.did_you_mean import close_matches
from kb.support.english import counted, printable

NAMES_LISTED = 6
NUMBER = re.compile(r"[\d.]+")

IDEAS_SHOWN = 8
TRENDS_SHOWN = 4  # of causes, and as many of ideas that were missed
ERRORS = "mistakes and blunders"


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


@dataclass(frozen=True)
class PlayedGame:
    """One player's part in a game: the `names` that they went by, and their own `moves`."""

    title: str
    date: str | None
    names: tuple[str, ...]
    moves: tuple[MoveReview, ...]

    @classmethod
    def of(cls, review: GameReview, sides: Collection[str], title: str) -> "PlayedGame":
        assert review.game is not None
        tags, moves = review.game.headers, (x for x in review.moves if x.side in sides)
        return cls(title, date_of(tags), tuple(tags[x.title()] for x in sides), tuple(moves))


class Habit(TypedDict):
    """An idea that goes wrong: how often it was missed and allowed, and in which phases."""

    idea: str
    missed: int
    allowed: int
    phases: dict[Phase, int]
    example: str


class Cause(TypedDict):
    """What bad moves did wrong themselves, how many `times`, and in which phases."""

    cause: str
    times: int
    phases: dict[Phase, int]
    example: str


class Trend(TypedDict):
    """How often a habit shows in each period, for 100 moves, and any change beyond chance."""

    habit: str
    rates: list[float]
    change: Change | None


class PlayerSummary:
    """One player's marks by phase, the verified causes of their bad moves, and how those change.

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
        self._habits: dict[str, Habit] = {}
        self._causes: dict[str, Cause] = {}
        self._cost: dict[str, float] = {}  # points of winning chance lost to each cause
        self._unexplained = 0
        self._tallies: list[Tally] = []

    @property
    def games(self) -> int:
        """How many of the player's games have been added."""
        return len(self._tallies)

    def add(self, reviews: GameReview | Iterable[GameReview]) -> None:
        """Count the player's moves in one game or many. A game that is added again counts once."""
        for review in each_review(reviews):
            if sides := self._sides_in(review):
                key = review.number, inference.digest(review.record.text)
                if key not in self._counted:
                    self._counted.add(key)
                    self.count(PlayedGame.of(review, sides, f"game {review.number}"))
            elif review.game and not self.games:
                self._other_names.update(review.game.headers[each] for each in ("White", "Black"))

    def count(self, game: PlayedGame) -> None:
        """Count a game that is known to be the player's, and to be new."""
        self.names.update(game.names)
        times = Counter[str]()
        for move in game.moves:
            self._moves[move.phase] += 1
            self._cautions.update(each.idea for each in move.cautions)
            if move.mark:
                self._marks[move.phase][move.mark] += 1
            times[ERRORS] += move.mark in ("mistake", "blunder")
            times.update(self._count_causes(move, f"{game.title}, {move.label}"))
        self._tallies.append(Tally(game.date, len(game.moves), times))

    def exercises(self, reviews: GameReview | Iterable[GameReview]) -> list[str]:
        """Return a game of PGN for each mistake, blunder and missed mate with a clear answer."""
        return [
            exercise.to_pgn(review.game)
            for review in each_review(reviews)
            if review.game
            for exercise in exercises_in(review, self._sides_in(review))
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

    def _count_causes(self, move: MoveReview, example: str) -> list[str]:
        """Count what is verified of a move, and return the habits that it shows."""
        shown, ideas = [], set[str]()
        for kind in ("missed", "allowed"):
            if (found := getattr(move, kind)) and found.idea:
                phases = dict.fromkeys(PHASES, 0)
                new = Habit(idea=found.idea, missed=0, allowed=0, phases=phases, example=example)
                habit = self._habits.setdefault(found.idea, new)
                habit[kind] += 1
                habit["phases"][move.phase] += 1
                ideas.add(found.idea)
                shown += [missing(found.idea)] if kind == "missed" else []
        if move.cause:
            idea, phases = move.cause.idea, dict.fromkeys(PHASES, 0)
            first = Cause(cause=idea, times=0, phases=phases, example=example)
            cause = self._causes.setdefault(idea, first)
            cause["times"] += 1
            self._cost[idea] = self._cost.get(idea, 0) + move.lost
            cause["phases"][move.phase] += 1
            shown.append(fault_name(idea))
        self._unexplained += bool(move.mark and not (ideas or move.cause))
        return shown

    def habits(self) -> list[Habit]:
        """Return the ideas that were missed or allowed, the commonest first."""
        return sorted(self._habits.values(), key=lambda each: -each["missed"] - each["allowed"])

    def causes(self) -> list[Cause]:
        """Return what the player's bad moves did wrong, the costliest first."""
        return sorted(self._causes.values(), key=lambda each: -self._cost[each["cause"]])

    def trends(self) -> list[Trend]:
        """Return the rates of mistakes and of the commonest habits, if there are games enough."""
        periods = periods_of(self._tallies)
        missed = sorted(self._habits.values(), key=lambda each: -each["missed"])[:TRENDS_SHOWN]
        habits = [ERRORS, *(fault_name(each["cause"]) for each in self.causes()[:TRENDS_SHOWN])]
        habits += [missing(each["idea"]) for each in missed if each["missed"] > 1]
        return [
            Trend(
                habit=habit,
                rates=[period.rate(habit) for period in periods],
                change=change_in(habit, periods, habits=len(habits)),
            )
            for habit in (habits if periods else ())
        ]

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
            "causes": self.causes(),
            "unexplained": self._unexplained,
            "cautions": dict(self._cautions.most_common()),
            "periods": [
                {"label": period.label, "games": len(period.games), "moves": period.moves}
                for period in periods_of(self._tallies)
            ],
            "trends": self.trends(),
        }

    def heading(self) -> str:
        self._require_player()
        games = counted(self.games, "game")
        return f"{' and '.join(sorted(self.names)) or self.player.name}, in {games}"

    def tables(self) -> Iterator[list[list[str]]]:
        """Yield tables of text, each with its headings as its first row."""
        yield [
            ["phase", "moves", *PLURALS.values()],
            *([x, str(self._moves[x]), *(str(self._marks[x][m]) for m in MARKS)] for x in PHASES),
        ]
        if causes := self.causes()[:IDEAS_SHOWN]:
            rows = [[fault_name(x["cause"]), str(x["times"]), *where(x)] for x in causes]
            yield [["what went wrong", "times", "mostly in the", "for example"], *rows]
        if habits := self.habits()[:IDEAS_SHOWN]:
            rows = [
                [idea_name(x["idea"]), str(x["missed"]), str(x["allowed"]), *where(x)]
                for x in habits
            ]
            yield [["idea", "missed", "allowed", "mostly in the", "for example"], *rows]
        if cautions := self._cautions.most_common(IDEAS_SHOWN):
            yield [["caution", "times"], *([fault_name(idea), str(n)] for idea, n in cautions)]
        if periods := periods_of(self._tallies):
            yield [
                [f"in {PER_MOVES} moves", *(period.label for period in periods), "trend"],
                *(
                    [x["habit"], *map(str, x["rates"]), x["change"] or "no clear change"]
                    for x in self.trends()
                ),
                ["(games)", *(str(len(period.games)) for period in periods), ""],
            ]

    def __str__(self) -> str:
        return "\n\n".join([printable(self.heading()), *map(aligned, self.tables())])


def missing(idea: str) -> str:
    return f"missed: {idea_name(idea)}"


def where(habit: Habit | Cause) -> list[str]:
    return [max(PHASES, key=habit["phases"].__getitem__), habit["example"]]


def aligned(table: list[list[str]]) -> str:
    columns = [
        [
            (str.rjust if NUMBER.fullmatch(column[1]) else str.ljust)(x, max(map(len, column)))
            for x in column
        ]
        for column in zip(*(map(printable, row) for row in table), strict=True)
    ]
    return "\n".join("  " + "   ".join(cells).rstrip() for cells in zip(*columns, strict=True))
