"""The search's nodes a second, beside Stockfish's on one thread. In both, a node is a move made."""

import time
from statistics import median

import chess
import chess.engine
import click

from benchmarks.peers import find_peer
from chess_expert.search.iterative_deepening import Search

NODES = 400_000  # for each position
POSITIONS = (  # two openings, two middlegames and two endings
    chess.STARTING_FEN,
    "r1bqk2r/2ppbppp/p1n2n2/1p2p3/4P3/1B3N2/PPPP1PPP/RNBQR1K1 b kq - 1 7",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
    "2r3k1/pp3pp1/4pn1p/8/3P4/1P3N1P/P4PP1/3R2K1 w - - 0 25",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
)


def nodes_a_second(stockfish: str) -> tuple[float, float]:
    """Return Hornbook's speed and Stockfish's. They take turns, so a busy machine slows both."""
    our_nodes = their_nodes = 0
    our_seconds = their_seconds = 0.0
    with chess.engine.SimpleEngine.popen_uci(stockfish) as peer:
        peer.configure({"Threads": 1})
        peer.analyse(chess.Board(), chess.engine.Limit(depth=1))  # it loads its network now
        for board in map(chess.Board, POSITIONS):
            search, start = Search(), time.perf_counter()
            our_nodes += search.best_lines(board, nodes=NODES).nodes
            our_seconds += time.perf_counter() - start
            report = peer.analyse(board, chess.engine.Limit(nodes=NODES))
            their_nodes += report["nodes"]
            their_seconds += report["time"]
    return our_nodes / our_seconds, their_nodes / their_seconds


@click.command()
@click.option("--repeats", type=click.IntRange(min=1), default=3, help="Runs of each [3].")
def main(repeats: int) -> None:
    """Print the median speed of each engine, and of their ratio."""
    stockfish = find_peer("stockfish", "stockfish")
    runs = [nodes_a_second(stockfish) for _ in range(repeats)]
    ratios = [ours / theirs for ours, theirs in runs]
    for name, speeds in zip(("Hornbook", "Stockfish"), zip(*runs, strict=True), strict=True):
        click.echo(f"{name:<10}{median(speeds):>12,.0f} nodes a second")
    click.echo(f"{'ratio':<10}{median(ratios):>12.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
