"""How much winning chance the advised move loses by Stockfish, in positions from ordinary games."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean

import chess
import chess.pgn
import click
from chess.engine import Limit, SimpleEngine

import hornbook
from benchmarks.chess_engines import stockfish
from benchmarks.chess_match import FILE, POSITIVE
from chess_expert.search.constants import Value
from chess_expert.search.scores import chance_at

FIRST_PLY = 10  # after move 5
LEVEL = 300  # centipawns, within which a position is taken
GLANCE, LOOK, LONG_LOOK = 30_000, 500_000, 4_000_000  # Stockfish's nodes
SUSPECT = 3  # points of winning chance lost, from which both moves get the long look
LOSSES = 5, 10


class Judge:
    """Stockfish's searches, each from an empty table, so that a file can keep them."""

    def __init__(self, engine: SimpleEngine, cache: Path | None) -> None:
        self._engine, self._cache = engine, cache
        lines = cache.read_text().splitlines() if cache and cache.exists() else []
        self._known = dict(map(json.loads, lines))

    def search(
        self, board: chess.Board, nodes: int, move: chess.Move | None = None
    ) -> tuple[str, int]:
        """Return the best move, or `move`, and its centipawns for the side to move."""
        key = f"{board.fen()} {nodes} {move}"
        if key not in self._known:
            only = move and [move]
            found = self._engine.analyse(board, Limit(nodes=nodes), root_moves=only, game=key)
            score = found["score"].relative.score(mate_score=Value.MATE)
            self._known[key] = found["pv"][0].uci(), score
            if self._cache:
                with self._cache.open("a") as file:
                    print(json.dumps([key, self._known[key]]), file=file)
        return self._known[key]

    def loss(self, board: chess.Board, move: chess.Move) -> float:
        """Return the points of winning chance that a move gives up against the best."""
        for nodes in (LOOK, LONG_LOOK):
            best, value = self.search(board, nodes)
            if best == move.uci():
                return 0
            lost = max(chance_at(value) - chance_at(self.search(board, nodes, move)[1]), 0)
            if lost < SUSPECT:
                break
        return lost


@dataclass(frozen=True)
class Result:
    fen: str
    san: str
    is_settled: bool
    lost: float


def positions(path: Path, seed: int, judge: Judge) -> Iterator[chess.Board]:
    """Yield the games' level positions in a random order."""
    with path.open(encoding="utf-8-sig") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    nodes = [node for game in games for node in game.mainline() if node.ply() >= FIRST_PLY]
    Random(seed).shuffle(nodes)
    for node in nodes:
        board = chess.Board(node.board().fen())
        if not board.is_game_over() and abs(judge.search(board, GLANCE)[1]) <= LEVEL:
            yield board


def summary(name: str, results: list[Result]) -> str:
    counts = {points: sum(each.lost >= points for each in results) for points in LOSSES}
    shares = (f"{n} ({n / len(results):.1%}) lose {points}" for points, n in counts.items())
    average = mean(each.lost for each in results)
    return f"{name}: of {len(results)}, {' and '.join(shares)} points or more; mean {average:.2f}"


@click.command(context_settings={"show_default": True})
@click.argument("games", type=FILE)
@click.option("--count", type=POSITIVE, default=500, help="Of positions.")
@click.option("--seed", type=int, default=1, help="For their choice.")
@click.option("--nodes", type=POSITIVE, help="For the advice, instead of its default time.")
@click.option("--cache", type=click.Path(path_type=Path), help="Keep Stockfish's scores here.")
def main(games: Path, count: int, seed: int, nodes: int | None, cache: Path | None) -> None:
    """Judge the advice, on one thread, in random positions of GAMES, a PGN file."""
    results = []
    with stockfish().start() as engine:
        judge = Judge(engine, cache)
        chosen = islice(positions(games, seed, judge), count)
        with click.progressbar(chosen, count, file=sys.stderr) as boards:
            for board in boards:
                best = hornbook.advise(board, nodes=nodes, threads=1).best
                lost = judge.loss(board, best.move)
                results.append(Result(board.fen(), best.san, best.settled, lost))
    for each in results:
        if each.lost >= min(LOSSES):
            doubt = "" if each.is_settled else ", not settled"
            click.echo(f"{each.fen}: {each.san} loses {each.lost:.1f}{doubt}")
    click.echo(summary("All", results))
    for name, is_settled in (("Settled", True), ("Not settled", False)):
        if group := [each for each in results if each.is_settled == is_settled]:
            click.echo(summary(name, group))


if __name__ == "__main__":
    main()
