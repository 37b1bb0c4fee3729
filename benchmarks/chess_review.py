"""How well a review's marks agree with Stockfish, and how often a rule names the cause.

python -m benchmarks.chess_review GAMES.pgn --cache verdicts.json
"""

import json
from collections.abc import Iterator, Sequence
from math import exp
from pathlib import Path
from random import Random

import chess
import chess.pgn
import click
from chess.engine import Limit, SimpleEngine

from benchmarks.chess_engines import stockfish
from chess_expert import review_games
from chess_expert.notation.files import read_lines
from chess_expert.notation.pgn import games_in
from chess_expert.review.move_review import MoveReview
from chess_expert.search.iterative_deepening import Search
from chess_expert.search.scores import CHANCE_SLOPE
from kb.errors import HornbookError

WEAK_CHOICES = 3  # a weak player takes any of the best few moves at one ply, if it seems as good
WEAK_MARGIN = 60  # centipawns
MATE_CENTIPAWNS = 100_000
BLUNDER, INACCURACY = 15, 5  # points of winning chance lost, by Stockfish
Verdict = tuple[MoveReview, float]  # with the points that Stockfish says the move lost


def weak_game(seed: int, plies: int) -> chess.Board:
    board, dice, searcher = chess.Board(), Random(seed), Search()
    while len(board.move_stack) < plies and not board.is_game_over():
        lines = searcher.best_lines(board, lines=WEAK_CHOICES, depth=1).lines
        near = [line for line in lines if line.value >= lines[0].value - WEAK_MARGIN]
        board.push(dice.choice(near).moves[0])
    return board


def games_from(paths: Sequence[str]) -> Iterator[chess.Board]:
    for path in paths:
        for record in games_in(read_lines(path), path):
            if record.game is None:
                raise click.ClickException(str(record.error))
            yield record.game.end().board()


def opinion(
    engine: SimpleEngine, board: chess.Board, nodes: int
) -> tuple[float, chess.Move | None]:
    """Return the winning chance of the side to move, and its best move."""
    if board.is_game_over():
        return 0 if board.is_checkmate() else 50, None
    info = engine.analyse(board, Limit(nodes=nodes))
    centipawns = info["score"].relative.score(mate_score=MATE_CENTIPAWNS)
    return 100 / (1 + exp(-CHANCE_SLOPE * centipawns)), info["pv"][0]


def losses(game: chess.Board, nodes: int) -> list[float]:
    """Return the points that each move lost. Stockfish's own choice loses none."""
    board, found = game.copy(), []
    with stockfish().start() as engine:
        after, _ = opinion(engine, board, nodes)
        while board.move_stack:
            move = board.pop()
            before, best = opinion(engine, board, nodes)
            found.append(0 if move == best else round(max(before - (100 - after), 0), 1))
            after = before
    return found[::-1]


def share(name: str, part: Sequence[Verdict], whole: Sequence[Verdict]) -> str:
    percent = f" ({len(part) / len(whole):.0%})" if whole else ""
    return f"{name}: {len(part)} of {len(whole)}{percent}"


def is_named(move: MoveReview) -> bool:
    return any(each and each.idea for each in (move.missed, move.allowed))


def figures(verdicts: Sequence[Verdict]) -> Iterator[str]:
    theirs = [each for each in verdicts if each[1] >= BLUNDER]
    marked = [each for each in theirs if each[0].mark in ("mistake", "blunder")]
    ours = [each for each in verdicts if each[0].mark == "blunder"]
    fine = [each for each in ours if each[1] < INACCURACY]
    yield share("Stockfish's blunders marked as a mistake or worse", marked, theirs)
    yield share("of those, with a named idea", [x for x in marked if is_named(x[0])], marked)
    yield share("our blunders that Stockfish finds fine", fine, ours)


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False))
@click.option("--weak", default=10, show_default=True, help="Weak self-play games to add.")
@click.option("--plies", default=60, show_default=True, help="At most, in a weak game.")
@click.option("--seed", default=0, show_default=True, help="Of the first weak game.")
@click.option("--nodes", default=220_000, show_default=True, help="For the review of a move.")
@click.option("--stockfish-nodes", default=100_000, show_default=True, help="For a position.")
@click.option("--cache", type=click.Path(path_type=Path), help="Keep Stockfish's answers here.")
@click.option("--show", is_flag=True, help="Print each move that either side calls a blunder.")
def main(
    files: tuple[str, ...],
    weak: int,
    plies: int,
    seed: int,
    nodes: int,
    stockfish_nodes: int,
    cache: Path | None,
    show: bool,
) -> None:
    try:
        games = [*games_from(files), *(weak_game(seed + n, plies) for n in range(weak))]
    except HornbookError as error:
        raise click.ClickException(str(error)) from None
    known = json.loads(cache.read_text(encoding="utf-8")) if cache and cache.exists() else {}
    verdicts: list[Verdict] = []
    for number, game in enumerate(games, 1):
        fen, moves = game.root().fen(), tuple(move.uci() for move in game.move_stack)
        if (key := " ".join([str(stockfish_nodes), fen, *moves])) not in known:
            known[key] = losses(game, stockfish_nodes)
            if cache:
                cache.write_text(json.dumps(known), encoding="utf-8")
        [review] = review_games(chess.pgn.Game.from_board(game), nodes=nodes)
        for move in review.moves:
            lost = known[key][move.ply - 1]
            verdicts.append((move, lost))
            if show and max(lost, move.lost) >= BLUNDER:
                click.echo(f"{number}: {move.label} {move.lost} / {lost} {move.text}")
    click.echo("\n".join([f"{len(games)} games, {len(verdicts)} moves", *figures(verdicts)]))


if __name__ == "__main__":
    main()
