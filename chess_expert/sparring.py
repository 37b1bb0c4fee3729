"""A game between a person and the expert, with the coaching that goes with it."""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import chess
import chess.pgn

from chess_expert.advice import Advice
from chess_expert.criticism import Critique, critique
from chess_expert.expert import Budget, advise_on
from chess_expert.reading import Setting
from chess_expert.reading.fen import side_name
from chess_expert.review.findings import Judgement, mark_for
from chess_expert.review.judging import Judge
from chess_expert.review.pgn import exported
from chess_expert.review.weighing import Effort, weigh
from chess_expert.rulebook import Rulebook
from chess_expert.search import Thinker
from chess_expert.steps import STEPS
from chess_expert.suggestion import Remark

FULL = "full"
EVENT = "Game against Hornbook"
OPPONENT = re.compile(r"Hornbook \((.*)\)")
GLANCE = Budget(nodes=60_000)  # to check what the rules say of a weak level's move
WATCH_NODES = 400_000  # to see whether the person's move is a blunder


@dataclass(frozen=True)
class Reply:
    """A move of the expert's, with its reason."""

    move: chess.Move
    remark: Remark


def opponent_in(game: chess.pgn.Game) -> tuple[chess.Color, str] | None:
    """Return the expert's side and level, if this is an unfinished game against it."""
    if game.headers["Event"] == EVENT and game.headers["Result"] == "*":
        for side in chess.COLORS:
            found = OPPONENT.fullmatch(game.headers[side_name(side)])
            if found and found[1] in STEPS:
                return side, found[1]
    return None


@dataclass
class Sparring:
    rulebook: Rulebook
    board: chess.Board
    side: chess.Color  # the person's
    level: str
    budget: Budget
    dice: Random
    name: str
    notify: Callable[[str], None]  # of users' rules that fail
    has_resigned: bool = False
    record: chess.pgn.Game = field(default_factory=chess.pgn.Game)  # with its tags and comments
    _advice: tuple[str, Advice] | None = None  # the latest, so that two hints agree
    _told: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        if self.record.headers["Event"] != EVENT:
            self.record.setup(self.board.root())
            self.record.headers.update(Event=EVENT, Date=datetime.date.today().strftime("%Y.%m.%d"))

    def ending(self) -> tuple[str, str] | None:
        """Return the result and its cause, once the game is over. Draws need not be claimed."""
        board = self.board
        if self.has_resigned:
            return ("0-1" if self.side == chess.WHITE else "1-0"), "resignation"
        if outcome := board.outcome():
            return outcome.result(), outcome.termination.name.lower().replace("_", " ")
        if board.is_repetition():
            return "1/2-1/2", "threefold repetition"
        return ("1/2-1/2", "the fifty-move rule") if board.is_fifty_moves() else None

    def advice(self) -> Advice:
        if self._advice is None or self._advice[0] != self.board.fen():
            self._advice = self.board.fen(), self._advise(Setting(self.board), self.budget)
        return self._advice[1]

    def critique(self, board: chess.Board, move: chess.Move, *, why: bool) -> Critique:
        return critique(self._advise(Setting(board, move), self.budget, why))

    def _advise(self, setting: Setting, budget: Budget, why: bool = False) -> Advice:
        advice = advise_on(self.rulebook, setting, budget, why=why)
        for note in advice.notes:
            if note not in self._told:
                self._told.add(note)
                self.notify(note)
        return advice

    def blunder(self, move: chess.Move) -> Judgement | None:
        """Judge the person's move before it is made, and return that if it is a blunder."""
        nodes = self.budget.nodes
        effort = Effort(None, min(nodes, WATCH_NODES)) if nodes else Effort(1, WATCH_NODES)
        weighed = weigh(Thinker(), self.board, move, effort)
        if mark_for(weighed.lost) != "blunder":
            return None
        if (best := self.advice().best) and best.move == move:  # a book or a tablebase may know
            return None
        return Judge(self.rulebook).judge(weighed, len(self.board.move_stack) + 1)

    def reply(self) -> Reply:
        """Choose the expert's move, and make it."""
        reply = self._best() if self.level == FULL else self._by_step()
        self.board.push(reply.move)
        self._recorded().comments.append(reply.remark[0])
        return reply

    def _best(self) -> Reply:
        advice = self.advice()
        assert advice.best is not None
        remarks = advice.case_for_best()
        first = remarks[0] if remarks[0][1] else (" ".join(text for text, _ in remarks), None)
        return Reply(advice.best.move, first)

    def _by_step(self) -> Reply:
        """A weak level does not choose by the rules, but they can tell what its move does."""
        step = STEPS[self.level]
        move = step.choose(self.board, seed=self.dice.getrandbits(32)).move
        assert move is not None
        asked = self._advise(Setting(self.board, move), GLANCE).asked
        for reason in asked.reasons if asked else ():
            if reason.holds is not False:
                return Reply(move, (reason.text, reason))
        return Reply(
            move, (f"No rule suggests it: level {step.name} ({step.idea}) chose it.", None)
        )

    def last_move_by(self, side: chess.Color) -> tuple[chess.Board, chess.Move] | None:
        """Return a side's latest move, with the position before it."""
        board = self.board.copy()
        while board.move_stack:
            move = board.pop()
            if board.turn == side:
                return board, move
        return None

    def undo(self) -> bool:
        """Take back the person's last move and any reply to it, or else a resignation."""
        if self.has_resigned:
            self.has_resigned = False
        elif last := self.last_move_by(self.side):
            self.board = last[0]
            self._recorded()
        else:
            return False
        return True

    def _recorded(self) -> chess.pgn.GameNode:
        """Make the record's main line the game so far, and return its end."""
        node: chess.pgn.GameNode = self.record
        for move in self.board.move_stack:
            node = node.next() or node.add_main_variation(move)
        node.variations.clear()
        return node

    def pgn(self) -> str:
        self._recorded()
        names = {self.side: self.name, not self.side: f"Hornbook ({self.level})"}
        self.record.headers.update(
            White=names[chess.WHITE], Black=names[chess.BLACK], Result=(self.ending() or ("*",))[0]
        )
        return exported(self.record).rstrip()
