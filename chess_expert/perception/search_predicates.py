"""The search's findings as predicates: the lines that it has verified, and small questions to it.

A rule cannot tell the two apart. A line that is not known is searched when it is first asked for.
"""

from collections.abc import Sequence
from dataclasses import replace

import chess

from chess_expert.errors import RuleError
from chess_expert.perception.material import before_exchange, last_victim, material_lead
from chess_expert.perception.predicates import Perception
from chess_expert.perception.prolog_terms import Rows
from chess_expert.search.iterative_deepening import Search, SearchResult
from chess_expert.search.scores import Line
from inference import Engine
from kb.terms import Term
from kb.writer import show

MOST_PLIES = 14  # of a line that rules can step along
LEAST_PLIES = 8  # a verified line that is shorter is played on from its end
QUESTION_NODES = 6000  # about five milliseconds, and seven plies in a middlegame

# The arguments after the position, and the sentence that documents each predicate.
PREDICATES = {
    "best_move": ("?Move", "The search would play Move"),
    "best_move_but": ("+Move, ?Other", "Apart from Move, the search would play Other"),
    "best_line": ("+Move, ?Line", "Best play from Move on is Line"),
    "along": ("+Move, ?Ply, -Before, ?Step", "Step is ply Ply of best play from Move on"),
    "score": ("+Move, ?Centipawns", "Move scores Centipawns"),
    "mate_in": ("+Move, ?Moves", "Move leads to mate in Moves"),
    "just_lost": ("?Centipawns", "The captures just made have cost the side to move Centipawns"),
    "just_taken": ("?Kind", "The last move took a Kind"),
}


class Findings:
    """Defines the search's predicates in an engine. `nodes` is the size of a question.

    While that is 0, as it is when the rules suggest moves, a question is an error.
    """

    def __init__(self, engine: Engine, module: str, perception: Perception) -> None:
        self.nodes = 0
        self._perception = perception
        self._search: Search | None = None
        self._lines: dict[tuple[Term, chess.Move], Line] = {}
        self._best: dict[Term, chess.Move] = {}
        self._second: dict[tuple[Term, Term], chess.Move] = {}  # the best but for a given move
        self._along: dict[tuple[Term, chess.Move], Rows] = {}
        for name, (modes, sentence) in PREDICATES.items():
            doc = f"%! {name}(+Position, {modes})\n%  {sentence}."
            arity = modes.count(",") + 2
            engine.define(name, arity, getattr(self, name), module=module, doc=doc, pure=True)

    def forget(self, nodes: int = 0) -> None:
        """Start afresh, so that no answer depends on the positions that came before."""
        self.nodes, self._search = nodes, None
        for known in (self._lines, self._best, self._second, self._along):
            known.clear()

    def verified(self, position: Term, lines: Sequence[Line]) -> None:
        """Take the lines that a full search has found for some moves, the best one first."""
        self._best[position] = lines[0].moves[0]
        for line in lines:
            self._record(position, self._played_on(self.board(position), line))

    def board(self, position: Term) -> chess.Board:
        variation = self._perception.variations().to(position)
        if variation is None:
            given = show(position)
            raise RuleError(f"a board predicate's first argument must be a position, not {given}")
        return variation.board

    def line(self, position: Term, move: chess.Move) -> Line:
        """Return best play from a legal move on."""
        if (position, move) not in self._lines:
            self._record(position, self._ask(self.board(position), [move]))
        return self._lines[position, move]

    def _record(self, position: Term, line: Line) -> None:
        """Keep a line, and its rest as the best play of each position on the way."""
        for ply, move in enumerate(line.moves[:MOST_PLIES]):
            self._lines.setdefault((position, move), line)
            if ply:
                self._best.setdefault(position, move)
            position, line = self._perception.follow(position, move), line.rest()

    def _played_on(self, board: chess.Board, line: Line) -> Line:
        if len(line.moves) >= LEAST_PLIES or line.mate:
            return line
        end = board.copy()
        for move in line.moves:
            end.push(move)
        if end.is_game_over() or (line.value == 0 and end.is_repetition(2)):
            return line
        return replace(line, moves=line.moves + self._ask(end).moves)

    def _ask(self, board: chess.Board, moves: Sequence[chess.Move] | None = None) -> Line:
        """Return the best line of the last depth that is finished, as only that one is whole."""
        if not self.nodes:
            raise RuleError("a suggestion cannot ask the search; explain/5 can")
        self._search = self._search or Search(megabytes=1)
        finished: list[SearchResult] = []
        self._search.best_lines(board, moves=moves, nodes=self.nodes, on_depth=finished.append)
        return finished[-1].lines[0]

    def _line_named(self, position: Term, name: Term) -> Line | None:
        """Return the line of a move that a rule names, or None if it cannot be played."""
        board = self.board(position)
        try:
            move = chess.Move.from_uci(name if isinstance(name, str) else "")
        except ValueError:
            raise RuleError(f"the search must be asked about a move, not {show(name)}") from None
        is_legal = (position, move) in self._lines or board.is_legal(move)
        return self.line(position, move) if is_legal else None

    def best_move(self, position: Term, _move: Term) -> Rows:
        board = self.board(position)
        if position not in self._best:
            if not any(board.legal_moves):
                return []
            line = self._ask(board)
            self._best[position] = line.moves[0]
            self._record(position, line)
        return [(None, self._best[position].uci())]

    def best_move_but(self, position: Term, name: Term, _other: Term) -> Rows:
        board = self.board(position)
        others = [move for move in board.legal_moves if move.uci() != name]
        if not others:
            return []
        if (position, name) not in self._second:
            line = self._ask(board, others)
            self._record(position, line)
            self._second[position, name] = line.moves[0]
        return [(None, None, self._second[position, name].uci())]

    def best_line(self, position: Term, name: Term, _line: Term) -> Rows:
        line = self._line_named(position, name)
        return [(None, None, [move.uci() for move in line.moves])] if line else []

    def along(self, position: Term, name: Term, ply: Term, _before: Term, _step: Term) -> Rows:
        if not (line := self._line_named(position, name)):
            return []
        rows = self._along.setdefault((position, line.moves[0]), [])
        if not rows:
            for number, move in enumerate(line.moves[:MOST_PLIES], 1):
                rows.append((None, None, number, position, move.uci()))
                position = self._perception.follow(position, move)
        return rows[ply - 1 : ply] if type(ply) is int and ply > 0 else rows

    def score(self, position: Term, name: Term, _centipawns: Term) -> Rows:
        line = self._line_named(position, name)
        return [(None, None, int(line.value))] if line else []

    def mate_in(self, position: Term, name: Term, _moves: Term) -> Rows:
        line = self._line_named(position, name)
        return [(None, None, line.mate)] if line and line.mate else []

    def just_lost(self, position: Term, _centipawns: Term) -> Rows:
        board = self.board(position)
        lost = material_lead(before_exchange(board), board.turn) - material_lead(board, board.turn)
        return [(None, lost)] if board.move_stack else []

    def just_taken(self, position: Term, _kind: Term) -> Rows:
        kind = last_victim(self.board(position))
        return [(None, chess.piece_name(kind))] if kind else []
