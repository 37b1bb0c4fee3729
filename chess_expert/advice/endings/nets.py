"""The predicate by which the rules for two minor pieces look ahead to their next goal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

import chess

from chess_expert.advice.endings.net_analysis import NetAnalysis
from chess_expert.errors import RuleError
from chess_expert.perception.prolog_terms import Rows
from inference import Engine
from kb.terms import Compound, Term
from kb.writer import show

MAX_MOVES = 100  # of all the goals together
METHODS_KEPT = 3  # two bishops, and a knight with either bishop; each takes 14 MB
DOC = """\
%! heads_for(+Position, +Goals, ?Move, -Goal, -Moves)
%  After Move, the Goal can be forced within Moves more moves."""

Net = tuple[chess.Bitboard, chess.Bitboard]  # the lone king's pen, and the bishop's posts


@dataclass(frozen=True)
class Goal:
    """To close one of `nets` within `moves` moves. The first goal of a method is mate instead."""

    name: str
    moves: int
    nets: tuple[Net, ...]


def define_nets(engine: Engine, module: str, board_at: Callable[[Term], chess.Board]) -> None:
    engine.define("heads_for", 5, partial(heads_for, board_at), module=module, doc=DOC)


def heads_for(
    board_at: Callable[[Term], chess.Board], position: Term, wanted: Term, *_: Term
) -> Rows:
    """Give each move after which a goal can be forced, with the first such goal."""
    goals, board = goals_of(wanted), board_at(position)
    side, has_knight = board.turn, bool(board.knights)
    minors = (board.bishops | board.knights) & board.occupied_co[side]
    if chess.popcount(board.occupied) != 4 or chess.popcount(minors) != 2 or not board.bishops:
        return []
    is_light = bool(board.bishops & chess.BB_LIGHT_SQUARES)
    shade = chess.BB_LIGHT_SQUARES if is_light else chess.BB_DARK_SQUARES
    bishop = chess.lsb(board.bishops & shade)
    partner = chess.lsb(minors ^ chess.BB_SQUARES[bishop])
    king, lone_king = (chess.lsb(board.kings & board.occupied_co[x]) for x in (side, not side))
    analysis, rounds = analysed(goals, is_light, has_knight)
    rows: Rows = []
    for move in board.legal_moves:
        men = (move.to_square if x == move.from_square else x for x in (king, bishop, partner))
        if found := analysis.round_of(next(men), next(men), next(men), lone_king):
            rows.append((None, None, move.uci(), *rounds[found - 1]))
    return rows


@lru_cache(METHODS_KEPT)
def analysed(
    goals: tuple[Goal, ...], is_light: bool, has_knight: bool
) -> tuple[NetAnalysis, list[tuple[str, int]]]:
    """Work back from each goal in turn. Also return each round's goal, and the moves to it."""
    analysis = NetAnalysis(is_light, has_knight)
    rounds = [(goals[0].name, 0)]
    for number, goal in enumerate(goals):
        if number:
            analysis.aim_at(list(goal.nets))
        for moves in range(1, goal.moves + 1):
            analysis.step_back()
            rounds.append((goal.name, moves))
    return analysis, rounds


def goals_of(term: Term) -> tuple[Goal, ...]:
    goals = tuple(map(goal_of, items(term)))
    if not goals or sum(goal.moves for goal in goals) > MAX_MOVES:
        raise RuleError(f"heads_for/5 needs at least one goal, and {MAX_MOVES} moves at most")
    return goals


def goal_of(term: Term) -> Goal:
    match term:
        case Compound("goal", (str(name), int(moves), nets)) if moves >= 0:
            return Goal(name, moves, tuple(map(net_of, items(nets))))
    raise RuleError(f"a goal is goal(Name, Moves, Nets), not {show(term)}")


def net_of(term: Term) -> Net:
    match term:
        case Compound("net", (pen, posts)):
            return bitboard_of(pen), bitboard_of(posts)
    raise RuleError(f"a net is net(Pen, Posts), not {show(term)}")


def bitboard_of(term: Term) -> chess.Bitboard:
    names = list(items(term))
    if not all(name in chess.SQUARE_NAMES for name in names):
        raise RuleError(f"{show(term)} is not a list of squares")
    return int(chess.SquareSet(chess.parse_square(str(name)) for name in names))


def items(term: Term) -> Iterator[Term]:
    if not isinstance(term, list):
        raise RuleError(f"heads_for/5 needs a list, not {show(term)}")
    return iter(term)
