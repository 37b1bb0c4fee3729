"""A drill: open a deck, add games to it, and ask the cards that are due."""

import os
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Self

from fsrs import Rating

import inference
from chess_expert.advice.options import Budget, FilePath, Knowledge, RuleFiles
from chess_expert.advice.pipeline import rulebook_snapshot
from chess_expert.drill.adding import Added, add_games, require_same_player, survey
from chess_expert.drill.cards import CardQuestion
from chess_expert.drill.deck import Deck, DeckCounts
from chess_expert.errors import check_function, check_type
from chess_expert.review.games import DEFAULTS, AnyGames
from chess_expert.review.summary import PlayerSummary
from chess_expert.search.verifiers.choice import Program, Verifier
from kb.errors import UsageError

TRY_SECONDS = 0.5  # for each search that judges a try, unless an effort is given


class ChessDrill:
    """A player's `deck`, to which the mistakes in any `games` are first added.

    `games` and the options from `time` to `scheduler` are as for `review`. `player` is needed only
    for a new deck. Another name than the deck's is refused, unless it is an `alias` of its player.
    `progress` is told how many of how many new games are done. `clock` gives the time, with a zone.

    Iterating gives a `CardQuestion` for each card that is due. `added` tells what the games gave.
    """

    def __init__(
        self,
        deck: FilePath,
        games: AnyGames | None = None,
        *,
        player: str | None = None,
        alias: bool = False,
        time: float | None = None,
        nodes: int | None = None,
        threads: int | None = None,
        verifier: Program | None = None,
        rules: RuleFiles = (),
        syzygy: FilePath | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        notify: Callable[[str], None] = lambda note: None,
        progress: Callable[[int, int], None] = lambda done, total: None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        check_type("the deck", deck, str | os.PathLike, "a path")
        check_type("the player", player, str | None, "given by name")
        for name, function in (("notify", notify), ("progress", progress), ("clock", clock)):
            check_function(name, function)
        if not os.fspath(deck) or "\0" in os.fspath(deck):
            raise UsageError(f"the deck must name a file, not {deck!r:.60}")
        if alias and (games is None or player is None):
            raise UsageError("an alias needs games, and the player's name in them")
        budget = Budget(time, nodes=nodes, verifier=Verifier.of(verifier, threads))
        executor = inference.Executor(jobs, scheduler, notify)
        knowledge = Knowledge.of(rules, syzygy=syzygy).portable()
        self._budget = budget if time or nodes else Budget(TRY_SECONDS, verifier=budget.verifier)
        self._rules, self._clock = rulebook_snapshot(knowledge), clock
        self.added = Added()

        # The games are read before a new deck is made, so that bad ones leave no file behind.
        known = [] if games is not None and Deck.is_missing(deck) else names_in(deck)
        claimed = None if alias else player
        require_same_player(deck, known, claimed)
        found = None if games is None else survey(games, player, known, notify)
        self._deck = Deck(deck, may_be_new=found is not None)
        self._close_deck = weakref.finalize(self, self._deck.close)
        if found:
            try:
                with self._deck.adding_names(found.names()) as known:
                    require_same_player(deck, known, claimed)  # another drill may have begun it
                seconds = time if time or nodes else DEFAULTS["time"]
                budget = replace(budget, seconds=seconds).shared_by(executor)
                self.added = add_games(self._deck, found, budget, self._rules, executor, progress)
            except BaseException:
                self._close_deck()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the deck, and end another engine. All that was graded has been saved before."""
        self._close_deck()
        if self._budget.verifier.command:
            self._rules.restore().searchers.close()

    def __iter__(self) -> Iterator[CardQuestion]:
        """Yield the cards as they fall due. One that is passed over is not offered again."""
        skipped: set[int] = set()
        while due := self._deck.next_due(self._clock(), skipped):
            number, card, grades = due
            question = CardQuestion(
                card, self._rules, self._budget, partial(self._save, number, grades)
            )
            yield question
            if question.due is None:
                skipped.add(number)

    def _save(self, number: int, grades: int, rating: Rating) -> datetime:
        return self._deck.grade(number, rating, self._clock(), grades)

    def counts(self) -> DeckCounts:
        return self._deck.counts(self._clock())

    def summary(self) -> PlayerSummary:
        """Return the player's habits over all the games of the deck."""
        summary = PlayerSummary(next(iter(self._deck.names()), "?"))
        for game in self._deck.games():
            summary.count(game)
        return summary


def names_in(path: FilePath) -> list[str]:
    with closing(Deck(path, may_be_new=False)) as deck:
        return deck.names()
