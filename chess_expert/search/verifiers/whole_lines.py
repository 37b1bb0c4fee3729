"""Finish another engine's line, so that claims can be checked against it.

A whole line ends the game, ends in the mate that its score says, or ends with nothing left to take.
"""

from collections.abc import Callable
from dataclasses import replace

import chess

from chess_expert.search.constants import Value
from chess_expert.search.iterative_deepening import Search
from chess_expert.search.scores import Line, value_before
from chess_expert.search.verifiers.thinking import MOST_CENTIPAWNS

LEAST_PLIES = 7  # of a line, unless the engine itself looked less far
FINISH_NODES = 4000  # for the end of a line; with fewer, a poisoned pawn would be taken
NODES_A_PLY = 1500  # more, for each ply that it lacks
MATE_NODES = 200_000
TRUSTED_PLIES = 4  # of what so short a search finds
MOST_SEARCHES = 8  # for one line


def final_value(board: chess.Board) -> int | None:
    """Return the value of a position in which the game is over or can be claimed drawn."""
    if board.is_checkmate():
        return -Value.MATE
    is_drawn = board.is_game_over() or board.is_fifty_moves() or board.is_repetition()
    return Value.DRAW if is_drawn else None


def whole_line(
    search: Search, board: chess.Board, line: Line, should_stop: Callable[[], bool]
) -> Line:
    """Return the line, made whole by `search`. A mate that cannot be shown is only a high score."""
    if (value := final_value(after(board, line.moves[:1]))) is not None:
        return Line(line.moves[:1], value_before(value), line.depth)
    if line.mate is not None:
        if mating := shown_mate(search, board, line, should_stop):
            return mating
        line = replace(line, value=MOST_CENTIPAWNS if line.value > 0 else -MOST_CENTIPAWNS)
    end, moves = after(board, line.moves), list(line.moves)
    least = min(LEAST_PLIES, line.depth + 2)
    for _ in range(MOST_SEARCHES):
        if final_value(end) is not None or (line.value == Value.DRAW and end.is_repetition(2)):
            break
        nodes = FINISH_NODES + NODES_A_PLY * max(least - len(moves), 0)
        for move in search.best_lines(end, nodes=nodes).lines[0].moves[:TRUSTED_PLIES]:
            if len(moves) >= least and is_quiet(end, move):
                return replace(line, moves=tuple(moves))
            end.push(move)
            moves.append(move)
    return replace(line, moves=tuple(moves))


def is_quiet(board: chess.Board, reply: chess.Move) -> bool:
    """May a line end before `reply`? Not before a check that may win back what was just taken."""
    if board.is_check() or board.is_capture(reply) or reply.promotion:
        return False
    before = board.copy(stack=1)
    return not (board.gives_check(reply) and before.is_capture(before.pop()))


def shown_mate(
    search: Search, board: chess.Board, line: Line, should_stop: Callable[[], bool]
) -> Line | None:
    """Return the line down to its mate, from where the engine left it or from its first move.

    A mate that comes sooner than the engine said may come of a poor defence in its line.
    """
    claimed = Value.MATE - abs(line.value)  # plies
    for start in dict.fromkeys([line.moves, line.moves[:1]]):
        end, moves = after(board, start), start
        if any(end.legal_moves):
            found = search.best_lines(
                end,
                depth=max(claimed - len(start), 1) + 2,
                nodes=MATE_NODES,
                should_stop=should_stop,
            )
            end, moves = after(end, found.lines[0].moves), start + found.lines[0].moves
        is_winner_right = (end.turn != board.turn) == (line.value > 0)
        if end.is_checkmate() and is_winner_right and (len(moves) >= claimed or len(start) == 1):
            value = Value.MATE - len(moves)
            return Line(moves, value if line.value > 0 else -value, line.depth)
    return None


def after(board: chess.Board, moves: tuple[chess.Move, ...]) -> chess.Board:
    end = board.copy(stack=board.halfmove_clock)
    for move in moves:
        end.push(move)
    return end
