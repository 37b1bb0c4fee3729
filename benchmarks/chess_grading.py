"""Write a sheet of explanations from real games, for a reader to grade with Stockfish beside them.

Stockfish sorts the positions into their sets, and its lines are printed with each.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import chess
import chess.pgn
import click
from chess.engine import InfoDict, Limit, SimpleEngine

import hornbook
from benchmarks.chess_claims import balances, drawn_positions
from benchmarks.chess_engines import stockfish
from chess_expert import Expert
from chess_expert.advice.views.paragraphs import sections
from chess_expert.search.scores import chance_at

SIZES = {"tactical": 50, "quiet": 50, "natural": 30}
ADVICE_NODES, REVIEW_NODES = 400_000, 150_000
SORTING, SHOWING = Limit(nodes=30_000), Limit(nodes=200_000)
UNDECIDED = 400  # centipawns, within which a position is still worth advice
BAD_MOVE = 10  # points of winning chance
PLIES_SHOWN = 10


def centipawns(info: InfoDict) -> int:
    return info["score"].relative.score(mate_score=10_000)


def wins_soon(board: chess.Board, info: InfoDict) -> bool:
    """Does the line mate, or is it ahead in material at each of its first two pauses?"""
    names = [move.uci() for move in info["pv"]]
    return centipawns(info) > 9000 or min(balances(board, names)[:2]) > 0


def sets_of(engine: SimpleEngine, board: chess.Board, played: chess.Move) -> Iterator[str]:
    """Yield `natural` if the move played is bad, and whether the position is tactical or quiet.

    It is tactical if the best move wins something, or a check or a threat has to be met.
    """
    best = engine.analyse(board, SORTING)
    if abs(centipawns(best)) > UNDECIDED:
        return
    actual = engine.analyse(board, SORTING, root_moves=[played])
    if chance_at(centipawns(best)) - chance_at(centipawns(actual)) >= BAD_MOVE:
        yield "natural"
    if board.is_check() or wins_soon(board, best):
        yield "tactical"
        return
    passed = board.copy(stack=False)
    passed.push(chess.Move.null())
    passed.clear_stack()
    if not passed.is_game_over():
        yield "tactical" if wins_soon(passed, engine.analyse(passed, SORTING)) else "quiet"


def entry(
    engine: SimpleEngine, name: str, board: chess.Board, text: str, moves: list[chess.Move]
) -> str:
    """Return a position with the text to grade, and Stockfish's lines for it and for `moves`."""
    earlier = board.copy()
    last = earlier.variation_san([earlier.pop()]) if board.move_stack else "none"
    found = engine.analyse(board, SHOWING, multipv=2)
    for move in moves:
        if all(each["pv"][0] != move for each in found):
            found.append(engine.analyse(board, SHOWING, root_moves=[move]))
    lines = (
        f"  Stockfish {centipawns(x):+}: {board.variation_san(x['pv'][:PLIES_SHOWN])}"
        for x in found
    )
    return "\n".join([f"## {name}", f"{board.fen()}  (last move: {last})", text, *lines, ""])


def blunders(path: Path, seed: int) -> Iterator[tuple[chess.Board, chess.Move, str, chess.Move]]:
    """Yield each blunder in games taken at random: its position, move, comment and better move."""
    with path.open(encoding="utf-8-sig") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    Random(seed).shuffle(games)
    for review in hornbook.review(games, nodes=REVIEW_NODES):
        for node, move in zip(review.game.mainline(), review.moves, strict=True):
            if move.mark == "blunder":
                yield node.parent.board(), node.move, str(move), chess.Move.from_uci(move.best.move)


@click.command()
@click.argument("games", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--seed", default=1, help="Chooses the games and positions [1].")
@click.option("--blunders", "count", type=click.IntRange(min=1), help="So many review comments.")
def main(games: Path, seed: int, count: int | None) -> None:
    """GAMES is a PGN file. Without --blunders, the sheet has advice on 130 positions."""
    with stockfish().start() as engine:
        if count:
            for number, found in zip(range(1, count + 1), blunders(games, seed), strict=False):
                board, played, text, better = found
                click.echo(entry(engine, f"blunder {number}", board, text, [played, better]))
            return
        expert, tally = Expert(), Counter[str]()
        for board, played in drawn_positions(games, 3000, seed):
            if tally == Counter(SIZES):
                break
            name = next((x for x in sets_of(engine, board, played) if tally[x] < SIZES[x]), None)
            if name is None:
                continue
            tally[name] += 1
            asked = played if name == "natural" else None
            advice = expert.advise(board, nodes=ADVICE_NODES, move=asked)
            kinds = ("asked",) if asked else ("best", "threat")
            shown = [each for each in sections(advice) if each.kind in kinds]
            text = "\n".join(" ".join([x.heading, *(t for t, _ in x.remarks)]) for x in shown)
            assert advice.best
            moves = [advice.best.move, *filter(None, [asked])]
            click.echo(entry(engine, f"{name} {tally[name]}", board, text, moves))


if __name__ == "__main__":
    main()
