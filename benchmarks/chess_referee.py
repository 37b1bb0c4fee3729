"""One game between two engines: its clocks, its rules and its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event, Timer
from time import perf_counter

import chess
from chess.engine import INFO_SCORE, EngineError, EngineTerminatedError, Limit, SimpleEngine

from benchmarks.chess_engines import PATIENCE, Player

RESIGN_CENTIPAWNS, RESIGN_MOVES = 1000, 5
DRAW_CENTIPAWNS, DRAW_MOVES, DRAW_FROM_MOVE = 10, 12, 60
MATE_CENTIPAWNS = 100_000
ADJUDICATION = (
    f"A game is adjudicated only if both engines agree: won after {RESIGN_MOVES} moves at "
    f"{RESIGN_CENTIPAWNS} cp or more, drawn from move {DRAW_FROM_MOVE} after {DRAW_MOVES} moves "
    f"within {DRAW_CENTIPAWNS} cp."
)
ILLEGAL, ON_TIME, CRASH = FAULTS = ("illegal move", "loss on time", "crash")


@dataclass(frozen=True)
class Control:
    """Seconds for the game and for each move, or else nodes for each move."""

    seconds: float | None = None
    increment: float = 0.0
    nodes: int | None = None
    adjudicate: bool = True

    def __str__(self) -> str:
        if self.seconds is None:
            return f"{self.nodes:,} nodes a move"
        return f"{self.seconds:g} s + {self.increment:g} s"

    def limit(self, clocks: dict[chess.Color, float]) -> Limit:
        if self.seconds is None:
            return Limit(nodes=self.nodes)
        return Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=self.increment,
            black_inc=self.increment,
        )


@dataclass(frozen=True)
class Ending:
    board: chess.Board
    winner: chess.Color | None
    cause: str


def play(
    white: Player, black: Player, opening: chess.Board, control: Control, off: Event
) -> Ending:
    """Play on from `opening`, unless the match is called `off`. A fault always loses."""
    board = opening.copy()
    clocks = dict.fromkeys(chess.COLORS, control.seconds or float("inf"))
    scores: list[int | None] = []
    with white.start() as first, black.start() as second:
        while not off.is_set():
            if ending := by_the_rules(board) or (control.adjudicate and agreed(board, scores)):
                return ending
            mover = board.turn
            engine = first if mover == chess.WHITE else second
            start = perf_counter()
            fault, move, score = ask(engine, board, control.limit(clocks), clocks[mover])
            clocks[mover] -= perf_counter() - start
            if clocks[mover] < 0 or fault:
                return Ending(board, not mover, ON_TIME if clocks[mover] < 0 else fault)
            clocks[mover] += control.increment
            board.push(move)
            scores.append(score)
    return Ending(board, None, "called off")


def ask(
    engine: SimpleEngine, board: chess.Board, limit: Limit, clock: float
) -> tuple[str | None, chess.Move | None, int | None]:
    """Return the engine's fault, or else its move and its score for White."""
    watchdog = Timer(min(clock, 3600) + PATIENCE, engine.close)
    watchdog.start()
    try:
        result = engine.play(board, limit, info=INFO_SCORE, game=engine)
    except EngineTerminatedError:
        return CRASH, None, None
    except EngineError:
        return ILLEGAL, None, None
    finally:
        watchdog.cancel()
    if not result.move or not board.is_legal(result.move):
        return ILLEGAL, None, None
    score = result.info.get("score")
    return None, result.move, score.white().score(mate_score=MATE_CENTIPAWNS) if score else None


def by_the_rules(board: chess.Board) -> Ending | None:
    """A draw is claimed for the players as soon as it stands on the board."""
    if outcome := board.outcome():
        return Ending(board, outcome.winner, outcome.termination.name.lower().replace("_", " "))
    if board.halfmove_clock >= 100:
        return Ending(board, None, "fifty moves")
    return Ending(board, None, "repetition") if board.is_repetition(3) else None


def agreed(board: chess.Board, scores: Sequence[int | None]) -> Ending | None:
    """Adjudicate by the scores for White that the engines have given in turn."""

    def stayed(moves: int, least: float, most: float) -> bool:
        recent = [score for score in scores[-2 * moves :] if score is not None]
        return len(recent) == 2 * moves and all(least <= score <= most for score in recent)

    if stayed(RESIGN_MOVES, RESIGN_CENTIPAWNS, MATE_CENTIPAWNS):
        return Ending(board, chess.WHITE, "adjudicated win")
    if stayed(RESIGN_MOVES, -MATE_CENTIPAWNS, -RESIGN_CENTIPAWNS):
        return Ending(board, chess.BLACK, "adjudicated win")
    is_late = board.fullmove_number >= DRAW_FROM_MOVE
    if is_late and stayed(DRAW_MOVES, -DRAW_CENTIPAWNS, DRAW_CENTIPAWNS):
        return Ending(board, None, "adjudicated draw")
    return None
