"""Reviewing one whole game, as a task that any process can do."""

from collections.abc import Iterator
from dataclasses import dataclass

import chess

from chess_expert.knowledge import Knowledge
from chess_expert.review.findings import Review
from chess_expert.review.judging import Judge
from chess_expert.review.weighing import Effort, weigh_game
from chess_expert.rulebook import Rulebook
from chess_expert.search.codes import Size
from chess_expert.warming import rulebook_for

NAMED_PLIES = 30  # in which the opening is looked up


@dataclass(frozen=True)
class Task:
    """A game's main line, in UCI notation, with how to review it."""

    fen: str
    moves: tuple[str, ...]
    effort: Effort
    knowledge: Knowledge


def review_game(task: Task) -> Review:
    """With a limit of nodes alone, the result depends on nothing but the task."""
    rulebook = rulebook_for(task.knowledge)
    rulebook.take_notes()  # those of loading, which whoever made the task has seen
    numbered = dict(turns(task))
    weighed = weigh_game(list(numbered.values()), task.effort)
    judge = Judge(rulebook)
    moves = [judge.judge(each, ply) for ply, each in zip(numbered, weighed, strict=True)]
    return Review(
        fen=task.fen, opening=opening_of(task, rulebook), moves=moves, notes=rulebook.take_notes()
    )


def turns(task: Task) -> Iterator[tuple[int, tuple[chess.Board, chess.Move]]]:
    """Yield each ply with its position and move. A pass is not judged, and ends the history."""
    board = chess.Board(task.fen)
    for ply, name in enumerate(task.moves, 1):
        move = chess.Move.from_uci(name)
        if move and not board.was_into_check():
            yield ply, (board.copy(stack=Size.PAST), move)
        board.push(move)
        if not move:
            board.clear_stack()


def opening_of(task: Task, rulebook: Rulebook) -> dict[str, object] | None:
    """Return the last opening that the game was known to be in."""
    board, found = chess.Board(task.fen), None
    for name in task.moves[:NAMED_PLIES]:
        board.push(chess.Move.from_uci(name))
        found = rulebook.perception.theory.opening(board) or found
    return {"eco": found.eco, "name": found.name} if found else None
