"""A game between a person and the expert, with hints, warnings and explanations."""

import datetime
import os
import re
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Self, Unpack

import chess
import chess.pgn

from chess_expert.advice.options import Budget, Knowledge, KnowledgeFiles
from chess_expert.advice.pipeline import Advice, advise_on, warm_up
from chess_expert.advice.results import Remark
from chess_expert.advice.rulebook import Rulebook
from chess_expert.advice.views.paragraphs import Critique, critique
from chess_expert.errors import PositionError, check_function, check_type
from chess_expert.notation.fen import require_possible_check, side_name
from chess_expert.notation.moves import read_move
from chess_expert.notation.pgn import GameRecord, read_games, write_pgn
from chess_expert.notation.positions import AnyPosition, GivenPosition, read_position
from chess_expert.play.hints import hint_lines
from chess_expert.play.levels import FULL, LEVELS, level_named
from chess_expert.review.marks import mark_of
from chess_expert.review.mistakes import MoveReviewer
from chess_expert.review.move_review import MoveReview
from chess_expert.review.scoring import score_move
from chess_expert.search.verifiers.choice import Program, Verifier
from kb.errors import UsageError

EVENT = "Game against Hornbook"
OPPONENT = re.compile(r"Hornbook \((.*)\)")
QUICK_CHECK = Budget(nodes=60_000)  # to check what the rules say of a weak level's move
BLUNDER_CHECK_NODES = 400_000  # to see whether the person's move is a blunder


@dataclass(frozen=True)
class Reply:
    """A move of the expert's, with its reason. `str()` gives the reason."""

    move: chess.Move
    remark: Remark

    def __str__(self) -> str:
        return self.remark[0]


def opponent_in(game: chess.pgn.Game) -> tuple[chess.Color, str] | None:
    """Return the expert's side and level, if this is an unfinished game against it."""
    if game.headers["Event"] == EVENT and game.headers["Result"] == "*":
        for side in chess.COLORS:
            found = OPPONENT.fullmatch(game.headers[side_name(side)])
            if found and found[1] in LEVELS:
                return side, found[1]
    return None


def adjourned_game(position: AnyPosition, number: int | None) -> GameRecord | None:
    """Return a file's last unfinished game against the expert, or its game `number` if so."""
    found = None
    if isinstance(position, str | os.PathLike) and os.path.isfile(position):
        with suppress(PositionError):  # it is then read as a position, which tells the fault
            for record in read_games(position):
                if number in (None, record.number) and record.game and opponent_in(record.game):
                    found = record
                if number == record.number:
                    break
    return found


class ChessGame:
    """A game against the expert, from a position or from a file that holds an unfinished one.

    `side` is the person's: `white` or `black`, and by default the side to move. `level` is a name
    or a number of `LEVELS`. `time` or `nodes` limits a hint and a move of the full level, and
    `seed` makes the lower levels repeatable. `game` and `at` are as for `advise`. `notify` gets the
    notes on the position and on a user's rules. `threads` and `verifier` are as for `advise`.
    Another engine runs until `close`, or the end of a `with` block.

    `saved_text` is the game as its file has it, if it was taken up again, and else empty.
    """

    def __init__(
        self,
        position: AnyPosition = chess.STARTING_FEN,
        *,
        side: str | None = None,
        level: str | int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        threads: int | None = None,
        verifier: Program | None = None,
        seed: int | None = None,
        name: str | None = None,
        game: int | None = None,
        at: str | None = None,
        notify: Callable[[str], None] = lambda note: None,
        **files: Unpack[KnowledgeFiles],
    ) -> None:
        if side not in (None, "white", "black"):
            raise UsageError(f"the side is 'white' or 'black', not {side!r:.60}")
        check_type("seed", seed, int | None, "a whole number")
        check_type("name", name, str | None, "text")
        check_function("notify", notify)
        self._budget = Budget(time, nodes=nodes, verifier=Verifier.of(verifier, threads))
        self._random, self._notify = Random(seed), notify
        self.level = FULL if level is None else level_named(level)
        self.saved_text = ""
        saved = adjourned_game(position, game) if at is None else None
        if saved and saved.game and (opponent := opponent_in(saved.game)):
            self._record, self.saved_text = saved.game, saved.text
            given = GivenPosition(saved.game.end().board(), notes=saved.notes)
            colour = not opponent[0]
            self.level = opponent[1] if level is None else self.level
            name = name or saved.game.headers[side_name(colour)]
        else:
            given = read_position(position, game, at)
            colour = given.board.turn
            self._record = chess.pgn.Game()
            self._record.setup(given.board.root())
            today = datetime.date.today().strftime("%Y.%m.%d")
            self._record.headers.update(Event=EVENT, Date=today)
        require_possible_check(given.board)
        self.board = given.board
        self.side = colour if side is None else side == "white"
        self.name = " ".join((name or "").split()) or "You"
        self._has_resigned = False
        self._advice: tuple[str, Advice] | None = None  # the latest, so that two hints agree
        self._told: set[str] = set()  # notes
        self._rulebook = warm_up(Rulebook(Knowledge.of(**files)))
        for note in (*given.notes, *self._rulebook.take_notes()):
            notify(note)
        weakref.finalize(self, self._rulebook.searchers.close)
        self._rulebook.searchers.open(self._budget.searching)  # a bad engine fails before a move

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """End the other engine, if there is one. The game can go on, and then starts it again."""
        self._rulebook.searchers.close()

    def play(self, move: str | chess.Move) -> chess.Move:
        """Make the person's move, which may be written in any notation that `advise` reads."""
        self._require_turn(self.side)
        legal = read_move(self.board, str(move))
        self.board.push(legal)
        return legal

    def resign(self) -> None:
        """Give the game up, for the person."""
        self._require_unfinished()
        self._has_resigned = True

    def hint(self) -> list[str]:
        """Return sentences that point to the best move without naming it."""
        self._require_unfinished()
        return hint_lines(self.advice())

    def _require_unfinished(self) -> None:
        if self.ending():
            raise UsageError("the game is over")

    def _require_turn(self, side: chess.Color) -> None:
        self._require_unfinished()
        if self.board.turn != side:
            call = "play" if self.board.turn == self.side else "reply"
            raise UsageError(f"it is {side_name(self.board.turn)}'s move: call {call}()")

    def ending(self) -> tuple[str, str] | None:
        """Return the result and its cause, once the game is over. Draws need not be claimed."""
        board = self.board
        if self._has_resigned:
            return ("0-1" if self.side == chess.WHITE else "1-0"), "resignation"
        if outcome := board.outcome():
            return outcome.result(), outcome.termination.name.lower().replace("_", " ")
        if board.is_repetition():
            return "1/2-1/2", "threefold repetition"
        return ("1/2-1/2", "the fifty-move rule") if board.is_fifty_moves() else None

    def advice(self) -> Advice:
        """Return advice on the position, which stays the same until a move is made."""
        if self._advice is None or self._advice[0] != self.board.fen():
            self._advice = self.board.fen(), self._advise(GivenPosition(self.board), self._budget)
        return self._advice[1]

    def critique(
        self, board: AnyPosition, move: str | chess.Move, *, why: bool = False
    ) -> Critique:
        """Judge a move in any position, both as `advise` reads them. `why` adds proofs."""
        board = read_position(board).board
        if board.is_game_over():
            raise PositionError("the game is over in this position, so there is no move to judge")
        given = GivenPosition(board, read_move(board, str(move)))
        is_played = board.fen() != self.board.fen()
        return critique(self._advise(given, self._budget, why), is_played=is_played)

    def _advise(self, given: GivenPosition, budget: Budget, why: bool = False) -> Advice:
        advice = advise_on(self._rulebook, given, budget, why=why)
        for note in advice.notes:
            if note not in self._told:
                self._told.add(note)
                self._notify(note)
        return advice

    def blunder(self, move: str | chess.Move) -> MoveReview | None:
        """Review the person's move before it is made, and return that if it is a blunder."""
        self._require_turn(self.side)
        move, nodes = read_move(self.board, str(move)), self._budget.nodes
        limit = min(nodes or BLUNDER_CHECK_NODES, BLUNDER_CHECK_NODES)
        budget = Budget(None if nodes else 1, nodes=limit, verifier=self._budget.verifier)
        searcher = self._rulebook.searchers.open(budget.searching)
        scored = score_move(searcher, self.board, move, budget, self._rulebook.tablebases)
        if mark_of(scored, self._rulebook) != "blunder":
            return None
        if (best := self.advice().best) and best.move == move:  # a book or a tablebase may know
            return None
        return MoveReviewer(self._rulebook).review(scored, len(self.board.move_stack) + 1)

    def reply(self) -> Reply:
        """Choose the expert's move, and make it."""
        self._require_turn(not self.side)
        reply = self._full_reply() if self.level == FULL else self._weak_reply()
        self.board.push(reply.move)
        self._update_record().comments.append(reply.remark[0])
        return reply

    def _full_reply(self) -> Reply:
        advice = self.advice()
        assert advice.best is not None
        point = advice.best.point
        words = point.text if point else " ".join(text for text, _ in advice.best.remarks)
        return Reply(advice.best.move, (words, point))

    def _weak_reply(self) -> Reply:
        """Let a lower level choose, and ask the rules what its move does."""
        level = LEVELS[self.level]
        move = level.choose(self.board, seed=self._random.getrandbits(32)).move
        assert move is not None
        asked = self._advise(GivenPosition(self.board, move), QUICK_CHECK).asked
        if point := asked and asked.point:
            return Reply(move, (point.text, point))
        words = f"It has no simple point: level {level.name} ({level.idea}) chose it."
        return Reply(move, (words, None))

    def last_move_by(self, side: chess.Color) -> tuple[chess.Board, chess.Move] | None:
        """Return a side's latest move, with the position before it."""
        check_type("side", side, bool, "chess.WHITE or chess.BLACK")
        board = self.board.copy()
        while board.move_stack:
            move = board.pop()
            if board.turn == side:
                return board, move
        return None

    def undo(self) -> bool:
        """Take back the person's last move and any reply to it, or else a resignation."""
        if self._has_resigned:
            self._has_resigned = False
        elif last := self.last_move_by(self.side):
            self.board = last[0]
            self._update_record()
        else:
            return False
        return True

    def _update_record(self) -> chess.pgn.GameNode:
        """Make the record's main line the game so far, and return its end."""
        node: chess.pgn.GameNode = self._record
        for move in self.board.move_stack:
            node = node.next() or node.add_main_variation(move)
        node.variations.clear()
        return node

    def pgn(self) -> str:
        """Return the game so far, with the expert's reasons as comments."""
        self._update_record()
        names = {self.side: self.name, not self.side: f"Hornbook ({self.level})"}
        self._record.headers.update(
            White=names[chess.WHITE], Black=names[chess.BLACK], Result=(self.ending() or ("*",))[0]
        )
        return write_pgn(self._record).rstrip()
