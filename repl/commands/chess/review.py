"""`hornbook chess review`: a player's games, with each bad move explained."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager

import click

import inference
from chess_expert import (
    REVIEW_FORMATS,
    GameReview,
    PlayerSummary,
    Reviews,
    format_reviews,
    review_games,
    survey_games,
)
from kb.errors import HornbookError, UsageError
from kb.support.atomic_files import is_replaceable
from repl.commands.chess.arguments import Searching, opened, search_options
from repl.console import Console
from repl.destination import Destination, draft_of, refuse_overlap, streamed
from repl.jobs import job_options
from repl.progress import Progress
from repl.signals import unwinding

MAX_REMEMBERED_NOTES = 1000  # of the rules, so that each is printed once


@click.command()
@click.argument("games")
@click.option("-o", "--output", metavar="FILE", help="Write to FILE.")
@click.option(
    "--format", "form", type=click.Choice(REVIEW_FORMATS), help="[pgn, or by FILE's extension]"
)
@click.option("--time", "seconds", type=float, metavar="SECONDS", help="For a move [0.18].")
@click.option("--nodes", type=int, metavar="N", help="For a move; the result is then repeatable.")
@search_options
@click.option("--player", metavar="NAME", help="Sum up what this player misses most.")
@click.option(
    "--practice", "--practise", metavar="FILE", help="Write the player's mistakes as PGN exercises."
)
@click.option("--rules", multiple=True, metavar="FILE", help="Add ideas, or disable some.")
@click.option("--syzygy", metavar="FOLDER", help="Judge endings by these Syzygy tablebases.")
@click.option("--resume", is_flag=True, help="Go on with a review into FILE that was stopped.")
@job_options
@click.pass_obj
def review(
    console: Console,
    games: str,
    output: str | None,
    form: str | None,
    seconds: float | None,
    nodes: int | None,
    searching: Searching,
    player: str | None,
    practice: str | None,
    rules: tuple[str, ...],
    syzygy: str | None,
    resume: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Mark the bad moves in GAMES, a PGN file or -, and say what each missed or allowed.

    \b
    Example: hornbook chess review mine.pgn --player Ann -o review.html
    """
    destination = Destination.choose(REVIEW_FORMATS, form, output)
    path = destination.path
    if resume and not (path and is_replaceable(path)):
        raise click.UsageError("--resume needs the -o FILE of the review that was stopped")
    if practice is not None and (
        player is None or not Destination.choose(["pgn"], "pgn", practice).path
    ):
        raise click.UsageError("--practice needs a file's name, and --player")
    written = [each for each in (path, practice) if each]
    journals = [f"{path}.resume"] if path else []
    refuse_overlap([games, *rules], [*written, *map(draft_of, written), *journals])
    is_pipe = games == "-" or (os.path.exists(games) and not os.path.isfile(games))
    total, found = (None, None) if is_pipe else survey_games(games, player)
    summary = None if player is None else PlayerSummary(found or player, required=False)
    report = Report(console, Progress("game", total))
    lines, name = opened(games)
    journal = journals[0] if path and is_replaceable(path) else None
    reviews = review_games(
        lines,
        time=seconds,
        nodes=nodes,
        rules=rules,
        syzygy=syzygy,
        jobs=jobs,
        scheduler=scheduler,
        journal=journal,
        resume=resume,
        name=name,
        notify=report.note,
        **searching,
    )
    receipt = None
    if path and total and all(map(is_replaceable, written)):
        receipt = inference.Receipt(
            "review", games, [reviews.options, destination.form, player], written
        )
        is_stopped = os.path.exists(journals[0])
        if resume and not is_stopped and (unreadable := receipt.read()) is not None:
            console.note(f"{path} is finished already: there is nothing to resume")
            require_all_read(unreadable)
            return

    # The journal is opened first, so that it outlasts an output that cannot be completed.
    with unwinding(), noting_resume_option(reviews, journal), ExitStack() as stack:
        write = stack.enter_context(streamed(path))
        write_exercise = stack.enter_context(streamed(practice)) if practice else None
        reported = stack.enter_context(closing(report.follow(reviews)))
        if summary and write_exercise:
            reported = with_exercises(reported, summary, write_exercise)
        title = os.path.basename(name)
        for text in format_reviews(reported, destination.form, title=title, summary=summary):
            write(text)
    if summary and not summary.games:
        raise HornbookError(f"{name} has no readable game by {player!r}")
    if receipt:
        receipt.write(report.unreadable)
    if summary and (path or destination.form == "pgn"):
        (console.result if path else console.note)(str(summary))
    require_all_read(report.unreadable)


@contextmanager
def noting_resume_option(reviews: Reviews, journal: str | None) -> Iterator[None]:
    """Open the reviews, and add a note about `--resume` to an error that involves their journal."""
    is_open = False
    try:
        with reviews:
            is_open = True
            yield
    except BaseException as stop:
        if journal and os.path.exists(journal) and (is_open or isinstance(stop, UsageError)):
            stop.add_note(
                "With the same --time, --nodes, --verifier, --rules and --syzygy, "
                "--resume goes on from it."
            )
        raise


class Report:
    """Prints the progress of a review and its notes, and counts the games that are unreadable."""

    def __init__(self, console: Console, progress: Progress) -> None:
        self.unreadable = 0
        self._console, self._progress = console, progress
        self._printed: set[str] = set()

    def note(self, text: str) -> None:
        self._progress.clear()
        self._console.note(text)

    def follow(self, reviews: Iterable[GameReview]) -> Generator[GameReview, None, None]:
        """Pass each review on, with the progress line out of the way while it is written."""
        self._progress.show("starting")
        try:
            for review in reviews:
                self._print_notes(review)
                self._progress.clear()
                yield review
                is_work = review.game is not None and not review.is_recalled
                (self._progress.advance if is_work else self._progress.skip)()
            self._progress.finish()
        finally:
            self._progress.clear()

    def _print_notes(self, review: GameReview) -> None:
        for note in review.record.notes:
            self.note(note)
        if review.error:
            self.unreadable += 1
            self.note(str(review.error))
        for note in review.rule_notes:
            if note not in self._printed and len(self._printed) < MAX_REMEMBERED_NOTES:
                self._printed.add(note)
                self.note(note)


def with_exercises(
    reviews: Iterable[GameReview], summary: PlayerSummary, write: Callable[[str], None]
) -> Generator[GameReview, None, None]:
    """Pass each review on, once the player's mistakes in it are written as exercises."""
    for review in reviews:
        for exercise in summary.exercises(review):
            write(exercise)
        yield review


def require_all_read(unreadable: int) -> None:
    if unreadable:
        raise HornbookError(f"{unreadable} of the games could not be read; the rest are reviewed")
