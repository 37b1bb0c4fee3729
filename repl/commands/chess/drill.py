"""`hornbook chess drill`: a player's own mistakes, asked again by spaced repetition."""

from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Self

import chess
import click
from babel.dates import format_timedelta

from chess_expert import CardQuestion, ChessDrill, DeckError, VerifierError
from kb.errors import HornbookError
from kb.support.english import counted, printable
from repl.commands.chess.arguments import Searching, search_options
from repl.commands.chess.dialogue import Dialogue
from repl.console import Console
from repl.jobs import job_options
from repl.progress import Progress
from repl.signals import unwinding


@click.command()
@click.argument("games", required=False)
@click.option("--deck", required=True, metavar="FILE", help="Keep the cards in FILE.")
@click.option("--player", metavar="NAME", help="Whose mistakes to add [the deck's player].")
@click.option("--alias", is_flag=True, help="NAME is another name of the deck's player.")
@click.option("--limit", type=click.IntRange(0, 10**9), metavar="N", help="Ask at most N cards.")
@click.option("--habits", is_flag=True, help="Sum up the deck's games, and ask nothing.")
@click.option("--time", "seconds", type=float, metavar="SECONDS", help="For a move [0.18].")
@click.option("--nodes", type=int, metavar="N", help="For a move; the result is then repeatable.")
@search_options
@click.option("--rules", multiple=True, metavar="FILE", help="Add ideas, or disable some.")
@click.option("--syzygy", metavar="FOLDER", help="Judge endings by these Syzygy tablebases.")
@job_options
@click.pass_obj
def drill(
    console: Console,
    games: str | None,
    deck: str,
    player: str | None,
    alias: bool,
    limit: int | None,
    habits: bool,
    seconds: float | None,
    nodes: int | None,
    searching: Searching,
    rules: tuple[str, ...],
    syzygy: str | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Add a player's mistakes in GAMES, a PGN file, to a deck, and ask the cards that are due.

    \b
    Example: hornbook chess drill mine.pgn --player Ann --deck ann.deck
    """
    if games == "-":
        raise click.UsageError("your moves come from standard input, so the games cannot")
    with unwinding():
        with AddingReport(console) as report:
            opened = ChessDrill(
                deck,
                None if games is None else Path(games),
                player=player,
                alias=alias,
                time=seconds,
                nodes=nodes,
                rules=rules,
                syzygy=syzygy,
                jobs=jobs,
                scheduler=scheduler,
                notify=report.note,
                progress=report.show,
                **searching,
            )
        with opened:
            if games is not None:
                console.result(str(opened.added))
            if habits or opened.added.games:
                console.result(f"\n{opened.summary()}\n")
            if not habits:
                DrillSession(opened, console).run(limit)
    if unreadable := opened.added.unreadable:
        raise HornbookError(
            f"{unreadable} of the games could not be read; the rest are in the deck"
        )


class AddingReport:
    """Shows the progress of adding games, and tells a person who stops it that nothing is lost."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._progress: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self._progress:
            self._progress.clear()
            if error:
                done = self._progress.count
                error.add_note(f"Added {done}. The same command goes on with the rest.")

    def note(self, text: str) -> None:
        if self._progress:
            self._progress.clear()
        self._console.note(text)

    def show(self, _done: int, total: int) -> None:
        if self._progress:
            self._progress.advance()
        else:
            self._progress = Progress("game", total)
            self._progress.show("starting")


class DrillSession(Dialogue):
    """Asks each card that is due until it is solved, given up or skipped."""

    _question: CardQuestion

    def __init__(self, opened: ChessDrill, console: Console) -> None:
        methods = (self.hint, self.answer, self.skip, self.moves, self.board, self.flip)
        super().__init__(console, [*methods, self.habits, self.help, self.quit])
        self._drill = opened
        self._is_hinted = self._is_skipped = False  # of this card
        self._asked = self._solved = 0

    def run(self, limit: int | None) -> None:
        for number, question in enumerate(islice(self._drill, limit), 1):
            if number == 1:
                self._say("Type a move such as Nf3, or hint, answer, skip, help or quit.")
            self._put(question, number)
            if self._is_over:
                break
        self._say(self._closing_words())

    def _put(self, question: CardQuestion, number: int) -> None:
        self._question, board = question, question.board
        self._view, self._is_hinted, self._is_skipped = board.turn, False, False
        last = f" After {board.root().variation_san(board.move_stack)}." if board.move_stack else ""
        self._say(f"\nCard {number}, with {self._drill.counts().due:,} due.{last}")
        self.board("")
        self._say(question.card.task)
        while not (question.is_over or self._is_skipped or self._is_over):
            line = self._ask(f"{board.fullmove_number}{'.' if board.turn else '...'} ")
            try:
                self._handle("quit" if line is None else line.strip())
            except (DeckError, VerifierError):
                raise
            except HornbookError as error:
                self._console.error(error)
        self._asked += question.due is not None
        if question.is_over and question.due:
            self._say("\n".join(f"  {printable(each)}" for each in question.card.solution()))
            self._say(f"  It comes back {from_now(question.due)}.")

    def _closing_words(self) -> str:
        counts = self._drill.counts()
        words = [f"\nSolved at the first try: {self._solved} of {self._asked}."] * bool(self._asked)
        words.append(
            f"The deck has {counted(counts.cards, 'card')}, with {counts.due or 'none'} due."
        )
        if counts.next_due and not counts.due:
            words.append(f"The next is due {from_now(counts.next_due)}.")
        return " ".join(words)

    def _position(self) -> chess.Board:
        return self._question.board

    def _try(self, move: chess.Move) -> None:
        is_first = self._question.due is None
        attempt = self._question.attempt(move)
        self._solved += is_first and attempt.verdict == "right"
        self._say(printable(attempt.text))
        if attempt.verdict != "right":
            self._say("Try again, or type hint or answer.")

    def hint(self, _: str) -> None:
        """where to look; ask again for the answer"""
        if self._is_hinted:
            self.answer("")
        else:
            self._is_hinted = True
            self._say(f"{printable(self._question.hint())}\nType hint again for the answer.")

    def answer(self, _: str) -> None:
        """give up, and see the answer with its reason"""
        self._question.give_up()

    def skip(self, _: str) -> None:
        """leave this card for next time"""
        self._is_skipped = True

    def habits(self, _: str) -> None:
        """sum up what goes wrong in your games, and how that changes"""
        self._console.result(str(self._drill.summary()))


def from_now(time: datetime) -> str:
    return format_timedelta(time - datetime.now(UTC), threshold=2, add_direction=True, locale="en")
