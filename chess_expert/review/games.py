"""Review whole games, lazily: in this process or in workers, and with a journal to go on from."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import chess
import chess.pgn

import inference
from chess_expert.advice.options import Budget, FilePath, Knowledge, RuleFiles, is_bundled
from chess_expert.advice.pipeline import rulebook_snapshot
from chess_expert.advice.rulebook import Rulebook
from chess_expert.errors import PositionError, check_function, check_type
from chess_expert.notation.files import read_lines, text_lines
from chess_expert.notation.pgn import GameRecord, games_in, read_record_again, write_pgn
from chess_expert.notation.positions import names_file
from chess_expert.review.annotation import annotated
from chess_expert.review.marks import praise_of
from chess_expert.review.mistakes import MoveReviewer
from chess_expert.review.move_review import MoveReview
from chess_expert.review.praise import with_praise
from chess_expert.review.scoring import GameScorer
from chess_expert.review.story import story_of
from chess_expert.search.constants import Size
from chess_expert.search.scores import Json
from chess_expert.search.verifiers.choice import Program, Verifier
from kb.errors import UsageError
from kb.sources import Source

DEFAULTS = {"time": 0.18}  # seconds for each side's move, or about 15 s for a game of 40 moves
NAMED_PLIES = 30  # in which the opening is looked up

AnyGames = FilePath | chess.pgn.Game | Iterable[str | chess.pgn.Game]
Result = dict[str, Any]  # what a worker finds in a game, as the journal stores it


@dataclass(frozen=True)
class GameReview:
    """The review of one game. A game that cannot be read has an `error`, and no moves.

    `opening` is an ECO code and a name. `rule_notes` tell of a user's rules that failed.
    `is_recalled` says that the review comes from the journal of an earlier run. `verifier` is the
    name of another engine that did the searching. `budget` and `rules` are those of the review.
    """

    record: GameRecord
    moves: tuple[MoveReview, ...] = ()
    opening: tuple[str, str] | None = None
    rule_notes: tuple[str, ...] = ()
    is_recalled: bool = False
    verifier: str | None = None
    budget: Budget = field(default=Budget(DEFAULTS["time"]), repr=False, compare=False)
    rules: "inference.Snapshot[Rulebook]" = field(
        default=rulebook_snapshot(Knowledge()), repr=False, compare=False
    )

    @classmethod
    def of(cls, record: GameRecord, result: Result | None, *, is_recalled: bool) -> "GameReview":
        if result is None:
            return cls(record)
        moves, opening = tuple(map(MoveReview.from_json, result["moves"])), result["opening"]
        named = (opening["eco"], opening["name"]) if opening else None
        return cls(
            record, moves, named, tuple(result["notes"]), is_recalled, result.get("verifier")
        )

    @property
    def number(self) -> int:
        """The game's place in the input, from 1."""
        return self.record.number

    @property
    def game(self) -> chess.pgn.Game | None:
        """The game as it was read, without the review."""
        return self.record.game

    @property
    def error(self) -> PositionError | None:
        return self.record.error

    @property
    def notes(self) -> tuple[str, ...]:
        """What was mended or is in doubt in the game's text, and the `rule_notes`."""
        return self.record.notes + self.rule_notes

    @property
    def story(self) -> str:
        """How the opening went, where the game turned, and how it ended. Empty without moves."""
        name = self.opening[1] if self.opening else None
        return story_of(self.game, self.moves, name) if self.game else ""

    def __str__(self) -> str:
        return self.to_pgn().rstrip()

    def to_pgn(self) -> str:
        """Return the game with the review written into it, or as it stands if it is unreadable."""
        game = self.game and read_record_again(self.record)
        if game is None:
            return self.record.text.strip("\n") + "\n\n"
        return annotated(game, self.moves, self.story, self.verifier)

    def to_json(self) -> Json:
        if self.game is None:
            return {"game": self.number, "error": str(self.error)}
        return {
            "game": self.number,
            "tags": dict(self.game.headers),
            "fen": self.game.board().fen(),
            "opening": self.opening and {"eco": self.opening[0], "name": self.opening[1]},
            "story": self.story,
            "moves": [move.to_json() for move in self.moves],
            "notes": list(self.notes),
            **({"verifier": self.verifier} if self.verifier else {}),
        }


@dataclass(frozen=True)
class MainLine:
    """All that a worker needs of a game: its first position, and its moves in UCI notation."""

    fen: str
    moves: tuple[str, ...]

    @classmethod
    def of(cls, game: chess.pgn.Game) -> "MainLine":
        return cls(game.board().fen(), tuple(move.uci() for move in game.mainline_moves()))

    @property
    def key(self) -> str:
        """The text by which a journal knows the game."""
        return " ".join([self.fen, *self.moves])


def review(
    games: AnyGames,
    *,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    verifier: Program | None = None,
    rules: RuleFiles = (),
    syzygy: FilePath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    journal: FilePath | None = None,
    resume: bool = False,
    name: str | None = None,
    notify: Callable[[str], None] = lambda note: None,
) -> "Reviews":
    """Review games lazily and in order, each as a `GameReview`.

    `games` is PGN text, a file, a python-chess game, or an iterable of games or of lines, which
    messages call `name`. `time` is the average for a move, and `nodes` gives the same result on
    every run. The games are shared among `jobs` processes, or on the cluster of a Dask `scheduler`.
    `threads`, `verifier`, `rules` and `syzygy` are as for `advise`.

    Each finished game is kept in the file `journal`, from which a stopped run can `resume`.
    `notify` gets the notes on loading the rules, on resuming, and on workers that die.
    """
    check_type("journal", journal, str | os.PathLike | None, "a path")
    check_type("name", name, str | None, "text")
    check_function("notify", notify)
    if resume and journal is None:
        raise UsageError("resume needs the journal of the review that was stopped")
    executor = inference.Executor(jobs, scheduler, notify)
    budget = Budget(time, nodes=nodes, verifier=Verifier.of(verifier, threads)).shared_by(executor)
    knowledge = Knowledge.of(rules, syzygy=syzygy).portable()
    return Reviews(Batch(records_of(games, name), budget, knowledge, executor, journal, resume))


review_games = review  # its name in `chess_expert`, where `review` is this package


class Reviews(Iterator[GameReview]):
    """An iterator over reviews, which does its work only as they are asked for.

    The journal is deleted when the last review has been taken, or in a `with` block, when that ends
    without an error after the last review. Leaving the block, or `close`, also ends the workers,
    and so does dropping the iterator.
    """

    def __init__(self, batch: "Batch") -> None:
        # The generator must not refer back to this object, or only the garbage collector ends it.
        self._batch, self._reviews = batch, batch.run()

    @property
    def options(self) -> dict[str, object]:
        """The options that a journal must have been begun with, as it stores them."""
        return self._batch.options

    def __next__(self) -> GameReview:
        return next(self._reviews)

    def __enter__(self) -> Self:
        self._batch.open()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            self.close()
        finally:
            self._batch.close_journal(error)

    def close(self) -> None:
        """Stop, and end the workers. A journal of unfinished work is kept."""
        self._reviews.close()


class Batch:
    """The games to review, with the workers, the engine and the journal that the work needs."""

    def __init__(
        self,
        records: Iterable[GameRecord],
        budget: Budget,
        knowledge: Knowledge,
        executor: "inference.Executor",
        journal: FilePath | None,
        resume: bool,
    ) -> None:
        self._records, self._budget, self._knowledge = records, budget, knowledge
        self._executor, self._snapshot = executor, rulebook_snapshot(knowledge)
        self._journal_path, self._resume = journal, resume
        self._journal: inference.Journal[Result] | None = None
        self._is_open = self._is_finished = False

    @cached_property
    def options(self) -> dict[str, object]:
        sources = (each for each in self._knowledge.rules if isinstance(each, Source))
        # Only the user's own rules count, since the bundled ones change with Hornbook.
        rules = inference.digest(
            repr([each.text for each in sources if not is_bundled(each.label)])
        )
        seconds, nodes = self._budget.seconds, self._budget.nodes
        options: dict[str, object] = {"nodes": nodes, "rules": rules}
        options["verifier"] = list(self._budget.verifier.command) or None
        options["syzygy"] = self._knowledge.syzygy
        return options if seconds is None and nodes is None else options | {"time": seconds}

    def open(self) -> None:
        """Load the rules, and open the journal."""
        notify = self._executor.notify
        for note in self._snapshot.restore().take_notes():
            notify(note)
        if self._journal_path is not None:
            path = Path(self._journal_path)
            self._journal = inference.Journal(
                path, "review", self.options, DEFAULTS, resume=self._resume
            )
            if self._journal.count:
                notify(f"going on, with {self._journal.count:,} of the games done")
        self._is_open = True

    def close_journal(self, error: BaseException | None) -> None:
        journal, self._journal = self._journal, None
        if journal:
            stop = error or (None if self._is_finished else GeneratorExit())
            journal.__exit__(type(stop), stop, None)

    def run(self) -> Generator[GameReview, None, None]:
        with ExitStack() as stack:
            if not self._is_open:
                self.open()
                stack.push(lambda _kind, error, _traceback: self.close_journal(error))
            journal = self._journal
            settings: dict[str, Any] = journal.settings if journal else DEFAULTS | self.options
            budget = replace(self._budget, seconds=settings["time"], nodes=settings["nodes"])
            stack.enter_context(self._snapshot.restore().searchers.ending(budget.verifier))
            work = partial(review_game, budget)
            results = self._executor.map_items(work, self._snapshot, self._tasks())
            for (record, line, recalled), fresh in stack.enter_context(closing(results)):
                if journal and line and fresh:
                    journal.record(line.key, fresh)
                done = GameReview.of(record, fresh or recalled, is_recalled=recalled is not None)
                yield replace(done, budget=budget, rules=self._snapshot)
            self._is_finished = True

    def _tasks(
        self,
    ) -> Iterator[tuple[tuple[GameRecord, MainLine | None, Result | None], MainLine | None]]:
        """Yield what is known of each game, with its main line if that is still to be reviewed."""
        for record in self._records:
            line = MainLine.of(record.game) if record.game else None
            recalled = self._journal.recall(line.key) if self._journal and line else None
            yield (record, line, recalled), None if recalled else line


def each_review(reviews: GameReview | Iterable[GameReview]) -> Iterator[GameReview]:
    """Iterate over one review or many, and refuse anything else."""
    wanted = "a GameReview, as review() gives"
    if isinstance(reviews, str | bytes) or not isinstance(reviews, Iterable):
        check_type("a review", reviews, GameReview, wanted)

    def checked(review: GameReview) -> GameReview:
        check_type("a review", review, GameReview, wanted)
        return review

    return map(checked, [reviews] if isinstance(reviews, GameReview) else reviews)


def records_of(games: AnyGames, name: str | None) -> Iterator[GameRecord]:
    if isinstance(games, os.PathLike) or (isinstance(games, str) and names_file(games)):
        return games_in(read_lines(games), os.fspath(games))
    if isinstance(games, str | chess.pgn.Game):
        return games_in(pgn_lines([games]), name)
    if not isinstance(games, Iterable):
        raise UsageError(f"games are PGN text, a file or python-chess games, not {games!r:.60}")
    return games_in(pgn_lines(games), name)


def pgn_lines(games: Iterable[str | chess.pgn.Game]) -> Iterator[str]:
    """Yield text as its lines, and a game as its PGN, so that it is checked like any other."""
    for each in games:
        if not isinstance(each, str | chess.pgn.Game):
            raise UsageError(f"a game is PGN text or a chess.pgn.Game, not {each!r:.60}")
        yield from text_lines(each if isinstance(each, str) else write_pgn(each))


def review_game(budget: Budget, rulebook: Rulebook, line: MainLine) -> Result:
    """Review one game, in whichever process does the work."""
    rulebook.take_notes()  # those of loading, which the caller has been told
    numbered = dict(turns(line))
    scorer = GameScorer(rulebook.searchers.open(budget.searching), budget, rulebook.tablebases)
    scored = scorer.score(list(numbered.values()), partial(praise_of, rulebook=rulebook))
    reviewer = MoveReviewer(rulebook)
    moves = [
        with_praise(reviewer.review(each, ply), each, rulebook)
        for ply, each in zip(numbered, scored, strict=True)
    ]
    return {
        "fen": line.fen,
        "opening": opening_of(line, rulebook),
        "moves": [move.to_json() for move in moves],
        "notes": rulebook.take_notes(),
        "verifier": rulebook.searchers.name_of(budget.verifier),
    }


def turns(line: MainLine) -> Iterator[tuple[int, tuple[chess.Board, chess.Move]]]:
    """Yield each ply with its position and move. A pass is not judged, and ends the history."""
    board = chess.Board(line.fen)
    for ply, name in enumerate(line.moves, 1):
        move = chess.Move.from_uci(name)
        if move and not board.was_into_check():
            yield ply, (board.copy(stack=Size.PAST), move)
        board.push(move)
        if not move:
            board.clear_stack()


def opening_of(line: MainLine, rulebook: Rulebook) -> Json | None:
    """Return the last opening that the game was known to be in."""
    board, found = chess.Board(line.fen), None
    for name in line.moves[:NAMED_PLIES]:
        board.push(chess.Move.from_uci(name))
        found = rulebook.openings.opening(board) or found
    return {"eco": found.eco, "name": found.name} if found else None
