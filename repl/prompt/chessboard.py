"""The REPL's chess board. Nothing imports this until a chess command is typed."""

import re
from typing import Any

import chess

from chess_expert import (
    HOOKS,
    Expert,
    QueryBoard,
    diagram,
    is_bundled,
    read_move,
    read_position,
    require_possible_check,
    side_name,
)
from inference import Explanation
from kb.clauses import Key
from kb.errors import HornbookError
from kb.sources import Source
from repl.commands.chess.arguments import has_colour_board
from repl.prompt.registry import file_names, find_command
from repl.prompt.session import Session, own_sources, page

MOVE_NUMBER = re.compile(r"\b\d+\s*(\.+|…)")
WELCOME = "Ask about it: fork(Move), threat(T), attacks(A, B), :why pin(Move), :advise."


class Chessboard:
    """The chess position of a REPL session, with the moves, queries and advice on it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        with session.workspace.loading():
            self._queries = QueryBoard(session.engine)
        self._generation = session.workspace.runtime.own_generation
        self._side = chess.WHITE  # from which the board is seen
        self._expert: tuple[list[Source], Expert] | None = None

    def keep_up(self) -> None:
        """Define the short forms of any chess predicates that have been added since last time."""
        workspace = self._session.workspace
        if self._generation != workspace.runtime.own_generation:
            with workspace.loading():
                self._queries.refresh()
            self._generation = workspace.runtime.own_generation

    def give_way(self, key: Key) -> None:
        self._queries.release_name(key)

    def retell(self, explanation: Explanation) -> Explanation:
        return self._queries.reword(explanation)

    def set_up(self, board: chess.Board, *, turned: bool = False) -> None:
        self._queries.set_up(board)
        self._side = board.turn if turned else self._side
        self._session.last_question = None  # its answers were about another position
        if self._session.screen.is_terminal:
            self.show()

    def play(self, text: str) -> None:
        """Play all the moves, or none."""
        board = self._queries.board.copy()
        for word in MOVE_NUMBER.sub(" ", text).removesuffix(".").split():
            board.push(read_move(board, word))
        self.set_up(board)

    def take_back(self) -> None:
        board = self._queries.board.copy()
        if not board.move_stack:
            raise HornbookError("there is no move to take back")
        board.pop()
        self.set_up(board)

    def show(self) -> None:
        board = self._queries.board
        last = board.peek() if board.move_stack else None
        state = (
            "is checkmated"
            if board.is_checkmate()
            else "is stalemated"
            if board.is_stalemate()
            else "to move"
        )
        captions = [f"{side_name(board.turn)} {state}"]
        picture = diagram(
            board, side=self._side, move=last, captions=captions, colour=has_colour_board()
        )
        self._session.console.result(f"{picture}\n  {board.fen()}")

    def advise(self, argument: str) -> None:
        """Print advice on the position, or on a move, as the argument of `:advise` asks.

        The expert has an engine of its own, with a copy of the rules that were added here.
        """
        session, hooks = self._session, (*HOOKS.items(), ("disabled", 1))
        question = question_in(argument)
        if "verifier" in question and session.workspace.runtime.safe:
            raise HornbookError("under --safe, no other program is started")
        held = (each for hook in hooks for each in session.engine.clauses(*hook))
        is_taught = any(not is_bundled(each.source) for each in held)
        if is_taught and session.workspace.runtime.safe:  # the expert's engine may open any file
            session.console.note("note: under --safe, the advice has only the bundled ideas")
            is_taught = False
        sources = own_sources(session) if is_taught else []
        if self._expert is None or self._expert[0] != sources:
            self._expert = sources, Expert(sources)
        advice = self._expert[1].advise(self._queries.board, **question)
        for note in advice.notes:
            session.console.note(note)
        page(session, advice.to_text(board=False))


def question_in(argument: str) -> dict[str, Any]:
    """Return the keywords for `Expert.advise` that the argument of `:advise` stands for."""
    question: dict[str, Any] = {}
    words, move = iter(file_names(argument)), []
    for word in words:
        if word == "--why":
            question["why"] = True
        elif word == "--threads" and (count := next(words, "")).isdecimal():
            question["threads"] = int(count)
        elif word == "--verifier" and (program := next(words, "")):
            question["verifier"] = program
        elif word.startswith("--"):
            raise HornbookError(f"write it as {find_command('advise').usage}")
        else:
            move.append(word)
    return question | {"move": " ".join(move) or None}


def open_chessboard(session: Session) -> Chessboard:
    """Return the session's board, loading the chess rules if need be."""
    if not isinstance(session.chessboard, Chessboard):
        session.chessboard = Chessboard(session)
    return session.chessboard


def set_position(session: Session, text: str) -> None:
    is_first = session.chessboard is None
    given = read_position(text.strip("'\"") or chess.STARTING_FEN)
    require_possible_check(given.board)
    for note in given.notes:
        session.console.note(note)
    open_chessboard(session).set_up(given.board, turned=True)
    if is_first:
        session.confirm(WELCOME)
