"""How often the rules alone win the basic endings against the best defence.

A tablebase defends where the folder has the table, and Stockfish where it has none.
"""

import random
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from statistics import mean

import chess
import chess.engine
import chess.syzygy
import click

from benchmarks.chess_engines import stockfish
from chess_expert import Expert

ENDINGS = {f"K{men}K": men for men in ("Q", "R", "QR", "RR", "BB", "BN", "P")}
STOCKFISH_LIMIT = chess.engine.Limit(nodes=30_000)
WINNING_CENTIPAWNS = 50  # Stockfish gives about 0 where a lone king wins a minor piece

Player = Callable[[chess.Board], chess.Move]


def random_position(
    men: str, side: chess.Color, turn: chess.Color, rng: random.Random
) -> chess.Board:
    """Return a legal position with the kings and `men`, whose capitals belong to `side`."""
    symbols = f"kK{men}" if side else f"Kk{men.swapcase()}"
    while True:
        board = chess.Board(None)
        board.turn = turn
        for symbol, square in zip(symbols, rng.sample(range(64), len(symbols)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid() and not board.is_game_over():
            return board


def rules_alone(expert: Expert) -> Player:
    """Play the first suggestion. The rules get the position without its history."""

    @cache
    def first_suggestion(epd: str) -> chess.Move:
        advice = expert.advise(chess.Board(f"{epd} 0 1"), search=False)
        assert advice.best is not None
        return (advice.suggestions or [advice.best])[0].move  # the best move follows the tables

    return lambda board: first_suggestion(board.epd())


def tablebase_player(tables: chess.syzygy.Tablebase, rng: random.Random) -> Player:
    """Take the best result and, unless winning, play on longest. Ties are broken at random."""

    def badness(board: chess.Board, move: chess.Move) -> tuple[int, int, bool, float]:
        board.push(move)
        distance = -1 if board.is_checkmate() else tables.probe_dtz(board)
        gives_up = board.is_stalemate() or any(board.generate_legal_captures())
        board.pop()
        return (distance > 0) - (distance < 0), -distance, gives_up and not distance, rng.random()

    return lambda board: min(list(board.legal_moves), key=lambda move: badness(board, move))


def stockfish_player(engine: chess.engine.SimpleEngine) -> Player:
    return lambda board: engine.play(board, STOCKFISH_LIMIT).move or chess.Move.null()


def stockfish_result(engine: chess.engine.SimpleEngine, board: chess.Board) -> int:
    """Return 2 if the side to move wins and else 0, as a tablebase would."""
    score = engine.analyse(board, STOCKFISH_LIMIT)["score"].relative
    return 2 if score > chess.engine.Cp(WINNING_CENTIPAWNS) else 0


def played_out(start: chess.Board, first: Player, second: Player) -> chess.Board:
    """Play until the game is over, or drawn by fifty moves or threefold repetition."""
    board = start.copy()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition(3)):
        board.push((first if board.turn == start.turn else second)(board))
    return board


@click.command()
@click.argument("syzygy", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(min=1), default=200, help="Games an ending [200].")
@click.option("--seed", type=int, default=1, help="Chooses the positions and the defence [1].")
@click.option("--ending", "names", type=click.Choice(list(ENDINGS)), multiple=True)
@click.option("--defend", is_flag=True, help="Hold drawn KPK positions with the lone king instead.")
def main(syzygy: Path, count: int, seed: int, names: tuple[str, ...], defend: bool) -> None:
    """Play random won positions, White's and Black's in turn, and list those not won."""
    rng, rules = random.Random(seed), rules_alone(Expert())
    with ExitStack() as stack:
        tables = stack.enter_context(chess.syzygy.open_tablebase(str(syzygy)))
        for name in ["KPK"] if defend else names or ENDINGS:
            result: Callable[[chess.Board], int] = tables.probe_wdl
            opponent = tablebase_player(tables, rng)
            if not (syzygy / f"K{ENDINGS[name]}vK.rtbz").exists():
                engine = stack.enter_context(stockfish().start())
                result, opponent = partial(stockfish_result, engine), stockfish_player(engine)
            games: list[chess.Board] = []
            while len(games) < count:
                side = len(games) % 2 == 0
                start = random_position(ENDINGS[name], side, side != defend, rng)
                if result(start) == (0 if defend else 2):
                    games.append(played_out(start, rules, opponent))
            failures = [game for game in games if game.is_checkmate() == defend]
            moves = [(len(game.move_stack) + 1) // 2 for game in games]
            click.echo(
                f"{name}: {'held' if defend else 'won'} {count - len(failures)} of {count}; "
                f"moves: mean {mean(moves):.1f}, most {max(moves)}"
            )
            for game in failures:
                click.echo(f"  {game.root().fen()}: {game.root().variation_san(game.move_stack)}")


if __name__ == "__main__":
    main()
