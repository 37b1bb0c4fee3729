"""The engines that the chess benchmarks drive, all through UCI."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

import chess
import click
from chess.engine import EngineError, Limit, SimpleEngine

from benchmarks.peers import find_peer

PATIENCE = 60  # seconds for an engine to start, or to answer after its time is up


@dataclass(frozen=True)
class Player:
    name: str
    command: tuple[str, ...]
    options: Mapping[str, int | bool] = field(default_factory=dict)

    def start(self) -> SimpleEngine:
        """Return the engine after a first search, so that nothing loads on the clock."""
        try:
            engine = SimpleEngine.popen_uci(list(self.command), timeout=PATIENCE)
        except (OSError, EngineError) as error:
            command = " ".join(self.command)
            raise click.ClickException(f"`{command}` is no UCI engine: {error}") from None
        try:
            engine.configure(self.options)
            engine.play(chess.Board(), Limit(depth=1))
        except EngineError as error:
            engine.close()
            raise click.ClickException(f"{self.name}: {error}") from None
        return engine


def hornbook(threads: int = 1) -> Player:
    command = (sys.executable, "-m", "hornbook", "chess", "uci")
    return Player("Hornbook", command, {"Threads": threads})


def stockfish(elo: int | None = None) -> Player:
    path = find_peer("stockfish", "stockfish")
    if elo is None:
        return Player("Stockfish", (path,), {"Threads": 1})
    options = {"Threads": 1, "UCI_LimitStrength": True, "UCI_Elo": elo}
    return Player(f"Stockfish at {elo}", (path,), options)
