"""What one player keeps missing, over any number of games."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypedDict

from chess_expert.review.findings import MARKS, PHASES, PLURALS, Judgement, Phase, Review, label
from chess_expert.review.players import Player

IDEAS_SHOWN = 8
UNNAMED = "no named idea"


class Habit(TypedDict):
    """An idea that goes wrong: how often it was missed and allowed, and in which phases."""

    idea: str | None
    missed: int
    allowed: int
    phases: dict[Phase, int]
    example: str


class Summary:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.names: set[str] = set()
        self.games = 0
        self._moves: Counter[Phase] = Counter()
        self._marks: dict[Phase, Counter[str]] = {phase: Counter() for phase in PHASES}
        self._cautions: Counter[str] = Counter()
        self._habits: dict[str | None, Habit] = {}

    def add(self, number: int, tags: Mapping[str, str], review: Review) -> list[Judgement]:
        """Count the player's moves in a game, and return those that are worth practising."""
        names = {side: tags[side.title()] for side in ("white", "black")}
        sides = {side for side, name in names.items() if self.player.is_called(name)}
        self.names |= {names[side] for side in sides}
        self.games += bool(sides)
        own = [move for move in review["moves"] if move["side"] in sides]
        for move in own:
            self._moves[move["phase"]] += 1
            self._cautions.update(str(each["idea"]) for each in move["cautions"])
            if move["mark"]:
                self._marks[move["phase"]][move["mark"]] += 1
            self._count(number, move)
        return [move for move in own if move["mark"] in ("mistake", "blunder") or slips_mate(move)]

    def _count(self, number: int, move: Judgement) -> None:
        for kind in ("missed", "allowed"):
            if found := move[kind]:
                phases, example = dict.fromkeys(PHASES, 0), f"game {number}, {label(move)}"
                new = Habit(idea=found["idea"], missed=0, allowed=0, phases=phases, example=example)
                habit = self._habits.setdefault(found["idea"], new)
                habit[kind] += 1
                habit["phases"][move["phase"]] += 1

    def habits(self) -> list[Habit]:
        """Return the commonest first, and last what no rule names."""
        return sorted(
            self._habits.values(),
            key=lambda each: (each["idea"] is None, -each["missed"] - each["allowed"]),
        )

    def to_json(self) -> dict[str, object]:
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
        games = f"{self.games} game{'s' * (self.games != 1)}"
        return f"{' and '.join(sorted(self.names)) or self.player.name}, in {games}"

    def tables(self) -> Iterator[list[list[str]]]:
        """Yield tables of text, each with its headings as its first row."""
        yield [
            ["phase", "moves", *PLURALS.values()],
            *([x, str(self._moves[x]), *(str(self._marks[x][m]) for m in MARKS)] for x in PHASES),
        ]
        if habits := self.habits()[:IDEAS_SHOWN]:
            yield [["idea", "missed", "allowed", "mostly in the", "for example"], *map(row, habits)]
        if cautions := self._cautions.most_common(IDEAS_SHOWN):
            yield [["caution", "times"], *([spoken(idea), str(n)] for idea, n in cautions)]

    def __str__(self) -> str:
        return "\n\n".join([self.heading(), *map(aligned, self.tables())])


def slips_mate(move: Judgement) -> bool:
    return move["missed"] is not None and "mate" in move["best"]["score"]


def spoken(idea: str | None) -> str:
    return idea.replace("_", " ") if idea else UNNAMED


def row(habit: Habit) -> list[str]:
    phase = max(PHASES, key=habit["phases"].__getitem__)
    return [
        spoken(habit["idea"]),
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
