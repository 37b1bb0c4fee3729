"""Find a player's games, review those that a deck lacks, and add their mistakes to it."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import inference
from chess_expert.advice.options import Budget, FilePath
from chess_expert.advice.rulebook import Rulebook
from chess_expert.drill.cards import Card
from chess_expert.drill.deck import Deck
from chess_expert.errors import DeckError, quoted
from chess_expert.notation.positions import names_file
from chess_expert.review.exercises import exercises_from
from chess_expert.review.games import AnyGames, MainLine, records_of, review_game
from chess_expert.review.move_review import MoveReview
from chess_expert.review.summary import PlayedGame, Player
from chess_expert.review.trends import date_of
from kb.errors import UsageError
from kb.support.english import counted


@dataclass(frozen=True)
class Added:
    """How many `games` were new to the deck or `known` to it, and how many `cards` are new."""

    games: int = 0
    known: int = 0
    cards: int = 0
    unreadable: int = 0

    def __str__(self) -> str:
        known = f" The deck had {counted(self.known, 'game')} already." if self.known else ""
        return f"Added {counted(self.games, 'game')} and {counted(self.cards, 'card')}.{known}"


@dataclass(frozen=True)
class FoundGame:
    """A game that may be the player's, with its `number` in the file and `notes` on its text."""

    number: int
    notes: tuple[str, ...]
    line: MainLine
    names: dict[str, str]  # by side
    date: str | None

    def sides_of(self, player: Player) -> list[str]:
        return [side for side, name in self.names.items() if player.is_called(name)]

    def key(self, player: Player) -> str:
        """Return what a deck knows the game by: its moves, and which of them are the player's."""
        return inference.digest(" ".join([self.line.key, *self.sides_of(player)]))


@dataclass(frozen=True)
class Survey:
    """The player's `games` in a file, each with the name that finds the player in it."""

    games: list[tuple[FoundGame, Player]]
    unreadable: int

    def names(self) -> list[str]:
        """Return the player's names as the games have them."""
        found = (game.names[side] for game, player in self.games for side in game.sides_of(player))
        return list(dict.fromkeys(found))


def survey(
    games: AnyGames, name: str | None, known: Sequence[str], notify: Callable[[str], None]
) -> Survey:
    """Find the games of `name`, or else of the `known` names. To find none is an error."""
    players = [Player(each, whole=True) for each in known] if name is None else [Player(name)]
    if not players:
        raise UsageError("a new deck needs the name of its player, as in --player NAME")
    is_file = isinstance(games, os.PathLike) or (isinstance(games, str) and names_file(games))
    source = str(games) if is_file else "the PGN"
    found, names, unreadable = [], set[str](), 0
    for record in records_of(games, None):
        if record.game is None:
            unreadable += 1
            notify(str(record.error))
            continue
        tags = record.game.headers
        sides = {side: tags[side.title()] for side in ("white", "black")}
        names.update(sides.values())
        if any(player.is_called(each) for player in players for each in sides.values()):
            line = MainLine.of(record.game)
            found.append(FoundGame(record.number, record.notes, line, sides, date_of(tags)))
    if not found:
        players[0].among(names, f"the readable part of {source}" if unreadable else source)
    meant = [x.among(names, source) for x in players if any(map(x.is_called, names))]
    pairs = [(game, next(filter(game.sides_of, meant), None)) for game in found]
    return Survey([(game, player) for game, player in pairs if player], unreadable)


def require_same_player(deck: FilePath, known: Sequence[str], name: str | None) -> None:
    """Refuse a name that is not one of a deck's, nor part of one."""
    if known and name is not None and not any(map(Player(name).is_called, known)):
        raise DeckError(
            f"{deck} is the deck of {quoted(known[0])}, not of {quoted(name)}: give each player a "
            "deck, or if they are one person, add the games with --alias"
        )


def add_games(
    deck: Deck,
    found: Survey,
    budget: Budget,
    rules: "inference.Snapshot[Rulebook]",
    executor: "inference.Executor",
    progress: Callable[[int, int], None],
) -> Added:
    """Review the games that are new. Each is saved with its cards as soon as it is done."""
    dates, new = deck.game_dates(), dict[str, tuple[FoundGame, list[str]]]()
    for game, player in found.games:
        key = game.key(player)
        if key not in dates:
            new.setdefault(key, (game, game.sides_of(player)))
        elif game.date and len(game.date) > len(dates[key] or ""):
            deck.set_date(key, game.date)
    games = cards = 0
    if new:
        progress(0, len(new))
        rulebook, told = rules.restore(), set[str]()
        for note in rulebook.take_notes():
            executor.notify(note)
        results = executor.map_items(partial(make_cards, budget), rules, new.items())
        with rulebook.searchers.ending(budget.verifier), closing(results):
            for done, (key, result) in enumerate(results, 1):
                assert result is not None
                played, made, notes = result
                for note in (each for each in notes if each not in told):
                    told.add(note)
                    executor.notify(note)
                if (count := deck.add(key, played, made)) is not None:
                    games, cards = games + 1, cards + count
                progress(done, len(new))
    return Added(games, len(found.games) - games, cards, found.unreadable)


def make_cards(
    budget: Budget, rulebook: Rulebook, task: tuple[FoundGame, list[str]]
) -> tuple[PlayedGame, list[Card], list[str]]:
    """Review a game for some sides, in whichever process does the work. Return any notes too."""
    game, sides = task
    review = review_game(budget, rulebook, game.line)
    moves = tuple(x for x in map(MoveReview.from_json, review["moves"]) if x.side in sides)
    played = PlayedGame(title_of(game), game.date, tuple(game.names[x] for x in sides), moves)
    cards = [Card.of(x, played.title) for x in exercises_from(moves, game.line, rulebook, budget)]
    return played, cards, [*game.notes, *review["notes"], *rulebook.take_notes()]


def title_of(game: FoundGame) -> str:
    place = ", ".join(filter(None, [game.date, f"game {game.number}"]))
    return f"{' v '.join(game.names.values())} ({place})"
