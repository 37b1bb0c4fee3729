"""How well `holds` agrees with Stockfish's line, for the claims of mate and material.

The judge here shares no code with chess_expert/advice/claims.py.
"""

import dbm.dumb
import json
import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import chess
import click
from chess.engine import Limit, SimpleEngine

from benchmarks.chess_engines import stockfish
from benchmarks.chess_puzzles import read_puzzles
from chess_expert.advice.options import Budget
from chess_expert.advice.pipeline import advise_on
from chess_expert.advice.rulebook import Rulebook
from chess_expert.advice.suggest import RuleRun
from chess_expert.notation.positions import GivenPosition
from kb.terms import Compound, Term

PAWNS = (0, 1, 3, 3, 5, 9, 0)  # by kind of piece
HORIZON = 8  # plies; the material is counted at the first pause from here on
LEAST_PLIES = 12
INSTEAD = 2  # pawns that must be won if the named piece gets away

Answer = tuple[list[str], int | None]  # Stockfish's line, and its moves to mate


def lead(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(PAWNS[each.piece_type] * (1 if each.color == side else -1) for each in pieces)


def borne_out(start: chess.Board, claim: Compound, answer: Answer) -> bool:
    """Does the line mate as claimed, take or promote the named piece, or win something else?"""
    line, mate = answer
    (subject,) = claim.args
    if claim.functor == "mates":
        return isinstance(subject, int) and 0 < (mate or 0) <= subject
    if mate is not None:
        return mate > 0
    pieces = subject if isinstance(subject, list) else [subject]
    named = {str(each.args[2]) for each in pieces if isinstance(each, Compound)}
    board, has_fallen = start.copy(), False
    for ply, name in enumerate(line):
        move, origin, target = chess.Move.from_uci(name), name[:2], name[2:4]
        if ply >= HORIZON and not (board.is_capture(move) or board.is_check() or move.promotion):
            break
        victim = target[0] + origin[1] if board.is_en_passant(move) else target
        if board.turn == start.turn:
            has_fallen |= victim in named or bool(move.promotion and origin in named)
        if origin in named and not has_fallen:
            named = named - {origin} | {target}
        board.push(move)
    return lead(board, start.turn) - lead(start, start.turn) >= (1 if has_fallen else INSTEAD)


def last_full_line(
    engine: SimpleEngine, board: chess.Board, move: chess.Move, nodes: int
) -> Answer:
    """An iteration that the node limit cuts short reports a line of only a move or two."""
    answer: Answer = [move.uci()], None
    with engine.analysis(board, Limit(nodes=nodes), root_moves=[move], game=object()) as infos:
        for info in infos:
            if "pv" in info and not (info.get("lowerbound") or info.get("upperbound")):
                answer = [each.uci() for each in info["pv"]], info["score"].relative.mate()
    return answer


def long_line(engine: SimpleEngine, start: chess.Board, move: chess.Move, nodes: int) -> Answer:
    """Stockfish's line may break off in mid-exchange. It is then played on from its end."""
    line, mate = last_full_line(engine, start, move, nodes)
    board = start.copy()
    for name in line:
        board.push_uci(name)
    while mate is None and len(line) < LEAST_PLIES and not board.is_game_over():
        for further in engine.analyse(board, Limit(nodes=nodes // 10 + 1))["pv"]:
            line.append(further.uci())
            board.push(further)
    return line, mate


def positions(path: Path) -> Iterator[chess.Board]:
    if path.suffix == ".epd":
        lines = path.read_text().splitlines()
        return (chess.Board.from_epd(line)[0] for line in lines if line.strip())
    return (puzzle.board for puzzle in read_puzzles(path))


def claims(
    rulebook: Rulebook, board: chess.Board, nodes: int
) -> Iterator[tuple[chess.Move, str, Compound, bool]]:
    """Yield each claim of mate or material in the advice, and whether it is said to hold."""
    made: dict[tuple[chess.Move, str], Term] = {
        (candidate.move, opinion.idea): opinion.claim
        for candidate in RuleRun(rulebook, board, math.inf).ranking()
        for opinion in candidate.reasons
    }
    for suggestion in advise_on(rulebook, GivenPosition(board), Budget(nodes=nodes)).suggestions:
        for reason in suggestion.reasons:
            claim = made.get((suggestion.move, reason.idea))
            if isinstance(claim, Compound) and claim.functor.startswith(
                ("mates", "wins", "promotes")
            ):
                yield suggestion.move, reason.idea, claim, bool(reason.holds)


def agreement(outcomes: list[tuple[bool, bool]]) -> str:
    counts = Counter(outcomes)
    both = counts[True, True]
    said, true = both + counts[True, False], both + counts[False, True]
    return (
        f"{len(outcomes)} claims; of {said} said to hold, {both / max(said, 1):.1%} are borne out; "
        f"of {true} borne out, {both / max(true, 1):.1%} are said to hold"
    )


@click.command()
@click.argument("source", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(min=1), default=500, help="Positions to try [500].")
@click.option("--skip", type=click.IntRange(min=0), default=0, help="Positions to pass over first.")
@click.option(
    "--nodes", type=click.IntRange(min=1), default=1_000_000, help="For advice [1000000]."
)
@click.option("--judge-nodes", type=click.IntRange(min=1), default=200_000, help="A move [200000].")
@click.option("--cache", type=click.Path(path_type=Path), help="Keep Stockfish's lines here.")
@click.option("--verbose", is_flag=True, help="List the claims on which the two differ.")
def main(
    source: Path,
    count: int,
    skip: int,
    nodes: int,
    judge_nodes: int,
    cache: Path | None,
    verbose: bool,
) -> None:
    """SOURCE is Lichess puzzles as CSV, or an EPD file."""
    rulebook = Rulebook()
    outcomes: dict[str, list[tuple[bool, bool]]] = {}
    with (
        stockfish().start() as engine,
        TemporaryDirectory() as folder,
        dbm.dumb.open(str(cache or Path(folder, "lines"))) as lines,
    ):
        for board in islice(positions(source), skip, skip + count):
            for move, idea, claim, holds in claims(rulebook, board, nodes):
                key = f"{board.fen()} {move} {judge_nodes}"
                if key not in lines:
                    lines[key] = json.dumps(long_line(engine, board, move, judge_nodes))
                truth = borne_out(board, claim, json.loads(lines[key]))
                for group in ("all", "mate" if claim.functor == "mates" else "material"):
                    outcomes.setdefault(group, []).append((holds, truth))
                if verbose and holds != truth:
                    click.echo(f"{board.fen()}: {board.san(move)}, {idea}, holds is {holds}")
    for group, found in sorted(outcomes.items()):
        click.echo(f"{group}: {agreement(found)}")


if __name__ == "__main__":
    main()
