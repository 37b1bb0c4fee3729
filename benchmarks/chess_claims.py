"""How often Stockfish's line contradicts what advice prints, in positions from real games.

Advice is asked about the move that was played. The judge here shares no code with the rules.
"""

import dbm.dumb
import json
import re
from collections import Counter
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import chess
import chess.pgn
import click
from chess.engine import Limit, SimpleEngine

from benchmarks.chess_engines import stockfish
from chess_expert import Advice, Caution, Expert, Reason, Suggestion
from chess_expert.advice.views.paragraphs import sections
from kb.terms import Compound, subterms

PAWNS = (0, 1, 3, 3, 5, 9, 0)  # by kind of piece
FIRST_PLY = 10  # of a game, from which positions are drawn
LEAST_PLIES, MOST_PLIES = 12, 16  # of a line in which the material is counted
MATE = 100  # pawns
MATE_SCORE = 100_000  # centipawns, less the moves to mate
MATE_EFFORT = 5  # times the nodes for a statement about mate, which lies deeper than material
CRUSHING = 1000  # centipawns, at which a line that finds no mate does not contradict one

KINDS = {  # of statement, by the name of a claim or a caution
    **dict.fromkeys(("wins", "wins_one_of", "promotes"), "gains"),
    **dict.fromkeys(("loses", "hangs_piece", "allows_tactic", "allows_promotion"), "loses"),
    **dict.fromkeys(("mated", "allows_mate"), "is mated"),
    "mates": "mates",
}
LINE_WORDS = {
    "gains": r" (wins|promotes) (?!with|too|by)",
    "loses": r" (loses (?!like|,)|gives up|gives back|lets a pawn promote)",
    "mates": r" (forces mate|leads to mate)",
    "is mated": r" (ends in mate|allows mate in)",
}


@dataclass(frozen=True)
class Statement:
    """That the last of some `moves` from the position is of a `kind`. A null move is a pass."""

    kind: str
    moves: tuple[chess.Move, ...]
    text: str


@dataclass(frozen=True)
class Reading:
    """Stockfish's line after a move: its moves, its score, and the pawns won at each pause."""

    moves: list[str]
    score: int
    balances: list[int]

    @property
    def most(self) -> int:
        return MATE if self.score > CRUSHING else max(self.balances)

    @property
    def least(self) -> int:
        return -MATE if self.score < -CRUSHING else min(self.balances)


class Judge:
    """Asks Stockfish for a move's line, and keeps its answers in `known`."""

    def __init__(self, engine: SimpleEngine, nodes: int, known: MutableMapping[Any, Any]) -> None:
        self._engine, self._nodes, self._known = engine, nodes, known

    def read(self, start: chess.Board, moves: tuple[chess.Move, ...], effort: int = 1) -> Reading:
        board, nodes = start.copy(stack=False), self._nodes * effort
        for move in moves[:-1]:
            board.push(move)
        board.clear_stack()
        key = f"{board.fen()} {moves[-1]} {nodes}"
        if key not in self._known:
            self._known[key] = json.dumps(self._line(board, moves[-1], nodes))
        names, score = json.loads(self._known[key])
        return Reading(names, score, balances(board, names))

    def _line(self, start: chess.Board, move: chess.Move, nodes: int) -> tuple[list[str], int]:
        """A null move asks for the best. A line that breaks off is played on from its end."""
        line: list[chess.Move] = []
        score, limit = 0, Limit(nodes=nodes)
        only = [move] if move else None
        with self._engine.analysis(start, limit, root_moves=only, game=object()) as infos:
            for info in infos:  # an iteration that the limit cuts short has only a move or two
                if "pv" in info and not (info.get("lowerbound") or info.get("upperbound")):
                    line, score = info["pv"], info["score"].relative.score(mate_score=MATE_SCORE)
        board = start.copy()
        for each in line:
            board.push(each)
        while len(line) < LEAST_PLIES and not board.is_game_over():
            for each in self._engine.analyse(board, Limit(nodes=self._nodes // 10 + 1))["pv"]:
                line.append(each)
                board.push(each)
        return [each.uci() for each in line], score

    def contradicts(self, board: chess.Board, said: Statement) -> bool:
        if said.kind == "stops":  # the last move is the threat, which must no longer win
            found = self.read(board, said.moves[:-1])
            return found.moves[1:2] == [said.moves[-1].uci()] and found.balances[0] < 0
        found = self.read(board, said.moves, MATE_EFFORT if "mate" in said.kind else 1)
        level = taken_back(board, said.moves)
        return {
            "gains": found.most <= 0,
            "loses": found.least >= level,
            "mates": found.score < CRUSHING,
            "is mated": found.score > -CRUSHING,
            "fails": found.least >= level and found.most > level,
        }[said.kind]


def lead(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(PAWNS[each.piece_type] * (1 if each.color == side else -1) for each in pieces)


def taken_back(start: chess.Board, moves: tuple[chess.Move, ...]) -> int:
    """Return the pawns that the last of `moves` needs to win, to end an exchange level."""
    board = start.copy()
    for move in moves[:-1]:
        board.push(move)
    side, now = board.turn, lead(board, board.turn)
    if not board.is_capture(moves[-1]):
        return 0
    while board.move_stack and (move := board.pop()) and board.is_capture(move):
        continue
    return max(lead(board, side) - now, 0)


def balances(start: chess.Board, names: list[str]) -> list[int]:
    """Return the pawns that the side to move has won at each ply that no capture follows."""
    board, found = start.copy(), []
    moves = [chess.Move.from_uci(name) for name in names[:MOST_PLIES]]
    for move, following in zip(moves, [*moves[1:], None], strict=True):
        board.push(move)
        if following is None or not (board.is_capture(following) or following.promotion):
            found.append(lead(board, start.turn) - lead(start, start.turn))
    return found


def threat_named(text: str, start: chess.Board, moves: tuple[chess.Move, ...]) -> chess.Move:
    """Return the move that `text` threatens after `moves` and a pass, or else a null move."""
    board = start.copy(stack=False)
    for move in (*moves, chess.Move.null()):
        board.push(move)
    named = re.search(r"threatens (\S+),|(\S+) is a threat", text)
    return board.parse_san(named[1] or named[2]) if named else chess.Move.null()


def statement_in(
    board: chess.Board, idea: Reason | Caution, moves: tuple[chess.Move, ...]
) -> Statement | None:
    """Return what a reason or a caution says that a line could contradict, if anything."""
    claim, null = idea.claim if isinstance(idea, Reason) else idea.idea, chess.Move.null()
    match claim:
        case Compound("stops", (str(blow),)):
            return Statement("stops", (*moves, chess.Move.from_uci(blow)), idea.text)
        case Compound("threatens", (Compound(_, (_, _, str())),)):
            threat = threat_named(idea.text, board, moves)
            return Statement("gains", (*moves, null, threat), idea.text)
        case Compound("traps" | "answers", (str(reply),)):
            kind = "fails" if claim.functor == "traps" else "loses"
            return Statement(kind, (*moves, chess.Move.from_uci(reply)), idea.text)
        case Compound("avoids", (str(other),)):
            return Statement("loses", (*moves[:-1], chess.Move.from_uci(other)), idea.text)
        case Compound(name) | str(name) if name in KINDS:
            return Statement(KINDS[name], moves, idea.text)
    return None


def ideas_about(
    each: Suggestion, best: chess.Move
) -> Iterator[tuple[Reason | Caution, tuple[chess.Move, ...]]]:
    """Yield all that is said of a move, each with the moves that it is about."""
    own: list[Reason | Caution | None] = [*each.told, *each.cautions, each.cause]
    yield from ((idea, (each.move,)) for idea in own if idea)
    if each.difference:
        yield from ((idea, each.line[:2]) for idea in each.difference.refutation)
        yield from ((idea, (best,)) for idea in each.difference.reasons)


def statements(advice: Advice, board: chess.Board) -> set[Statement]:
    """Return what the text of the advice states about mate and material."""
    assert advice.best
    printed = " ".join(text for each in sections(advice) for text, _ in each.remarks)
    found: set[Statement | None] = set()
    best, null = advice.best, chess.Move.null()
    found |= {statement_in(board, idea, (best.move,)) for _, idea in best.remarks if idea}
    findings = {best.move: best.remarks[-1][0]}
    for each in filter(None, (*advice.suggestions, advice.asked)):
        found |= {statement_in(board, *pair) for pair in ideas_about(each, best.move)}
        findings[each.move] = each.finding
    for move, words in findings.items():
        kinds = (kind for kind, pattern in LINE_WORDS.items() if re.search(pattern, words))
        found |= {Statement(kind, (move,), words) for kind in kinds if ": " in words}
    if advice.threat:
        found.add(Statement("gains", (null, advice.threat.move), advice.threat.reason.text))
    return {each for each in found if each and each.text in printed}


def shared_reasons(advice: Advice, board: chess.Board, judge: Judge) -> Iterator[Reason]:
    """Yield the reasons for the better move that hold for the move played too.

    A gain is shared if Stockfish's line for the move played takes the same piece, and wins as much.
    A mate is shared if that line mates as soon.
    """
    asked, best = advice.asked, advice.best
    assert asked and best and asked.difference
    own = [(each.idea, each.claim) for each in asked.reasons if each.holds is not False]
    for reason in asked.difference.reasons:
        said = statement_in(board, reason, (best.move,))
        if said and said.kind in ("gains", "mates") and len(said.moves) == 1:
            played, better = (judge.read(board, (x,)) for x in (asked.move, best.move))
            wins_as_much = min(played.balances) >= max(better.most, 1)
            squares = [each for each in subterms(reason.claim) if each in chess.SQUARE_NAMES]
            is_same = any(move[2:4] in squares for move in played.moves[::2])
            mates_as_soon = played.score >= max(better.score, MATE_SCORE // 2)
            if mates_as_soon if said.kind == "mates" else is_same and wins_as_much:
                yield reason
        elif (reason.idea, reason.claim) in own:
            yield reason


def drawn_positions(path: Path, count: int, seed: int) -> list[tuple[chess.Board, chess.Move]]:
    """Return random positions of some games, each with the move that was played there."""
    nodes: list[chess.pgn.ChildNode] = []
    with path.open(encoding="utf-8-sig") as games:
        while game := chess.pgn.read_game(games):
            nodes += list(game.mainline())[FIRST_PLY:]
    chosen = Random(seed).sample(nodes, min(count, len(nodes)))
    return [(node.parent.board(), node.move) for node in chosen]


@click.command()
@click.argument("games", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(min=1), default=2000, help="Positions to try [2000].")
@click.option("--seed", default=1, help="Chooses the positions [1].")
@click.option("--nodes", type=click.IntRange(min=1), default=400_000, help="For advice [400000].")
@click.option("--judge-nodes", type=click.IntRange(min=1), default=100_000, help="A move [100000].")
@click.option("--cache", type=click.Path(path_type=Path), help="Keep Stockfish's lines here.")
@click.option("--verbose", is_flag=True, help="List what is contradicted or shared.")
def main(
    games: Path,
    count: int,
    seed: int,
    nodes: int,
    judge_nodes: int,
    cache: Path | None,
    verbose: bool,
) -> None:
    """GAMES is a PGN file."""
    expert, tally = Expert(), Counter[str]()
    with (
        stockfish().start() as engine,
        TemporaryDirectory() as folder,
        dbm.dumb.open(str(cache or Path(folder, "lines"))) as known,
    ):
        judge = Judge(engine, judge_nodes, known)
        for board, played in drawn_positions(games, count, seed):
            advice = expert.advise(board, nodes=nodes, move=played)
            said = statements(advice, board)
            false = [each for each in said if judge.contradicts(board, each)]
            is_worse = bool(advice.asked and advice.asked.difference)
            shared = list(shared_reasons(advice, board, judge)) if is_worse else []
            tally.update(positions=1, said=len(said), false=len(false), faulty=bool(false))
            tally.update(compared=is_worse, shared=len(shared))
            for each in false if verbose else ():
                moves = " ".join(move.uci() for move in each.moves)
                click.echo(f"{board.fen()}: {moves} {each.kind}: {each.text}")
            for reason in shared if verbose else ():
                click.echo(f"{board.fen()}: shared with {board.san(played)}: {reason.text}")
    click.echo(
        f"{tally['false']} of {tally['said']} statements are contradicted "
        f"({tally['false'] / max(tally['said'], 1):.2%}), in {tally['faulty']} of "
        f"{tally['positions']} positions ({tally['faulty'] / tally['positions']:.2%})\n"
        f"{tally['shared']} reasons for a better move hold for the move played too, "
        f"in {tally['compared']} comparisons"
    )


if __name__ == "__main__":
    main()
