"""Proofs and why-nots in a player's words: pieces, moves and positions as they are spoken of."""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import TypeVar

import chess

from chess_expert.perception import POSITION, Perception
from chess_expert.perception.routes import Route
from inference import Explanation, Proof, WhyNot
from kb.terms import Compound, Term, subterms

MOST_LEVELS = 40  # of a proof; only a user's recursive rule goes deeper
MOST_STEPS = 2000  # in one retold tree
PIECE = re.compile(r"\bpiece\((\w+), (\w+), (\w+)\)")
HANDLE = re.compile(rf"\b{POSITION}\((\d+)\)")
MOVE = re.compile(r"\b[a-h][1-8][a-h][1-8][qrbn]?\b")
QUOTED_LINE = re.compile(r"\b(?:line\(\[([\w, ]*)\]|later\(\[([\w, ]*)\], (\w+))\)")
THREAT = re.compile(r"\bthreat\((\w+), \w+, \w+\)")
LONG_LIST = re.compile(r"\[[^][]{100,}\]")
SQUARE = re.compile(r"[a-h][1-8]")
GATHERERS = ("findall", "setof", "bagof", "aggregate_all")
RELATIONS = {
    "\\=": "is not",
    "\\==": "is not",
    "==": "is",
    "member": "is one of",
    "memberchk": "is one of",
}

Node = TypeVar("Node", bound=Explanation)
Steps = Callable[[Explanation], tuple[Explanation, ...]]  # the reasons of a node to be told


@dataclass(frozen=True, eq=False, repr=False)
class Retold(Proof):
    words: str = ""

    @cached_property
    def text(self) -> str:
        return self.words


class Reteller:
    """Retells one tree, while the positions in it are still those that the rules look at."""

    def __init__(self, perception: Perception, steps: Steps = attrgetter("because")) -> None:
        self._steps = steps
        self._routes = perception.routes()
        self._left = MOST_STEPS

    def retell(self, node: Node, above: Route | None = None, level: int = 0) -> Node:
        """`above` is the position of the step above, which need not be named again."""
        self._left -= 1
        goal = node.goal
        handles = (each for each in subterms(goal) if is_handle(each))
        route = next(filter(None, map(self._routes.to, handles)), above)
        words = (
            self._words(node.text, route) if not is_relation(node) else self._relation(node, route)
        )
        if node.holds and isinstance(goal, Compound) and goal.functor in GATHERERS:
            words = "these are the cases" if node.because else "there is no such case"
        if route and route.steps != (above.steps if above else ()):
            words = f"{str(route) or 'now'}: {words}"
        steps = [each for each in self._steps(node) if not is_bookkeeping(each)]
        note = node.note and self._words(node.note, route)
        if route and note and note.startswith("did you mean"):
            note = None  # moves and squares differ by a letter on purpose
        if steps and (level >= MOST_LEVELS or self._left <= 0):
            steps, note = [], "its reasons are left out: the proof is too large"
        because = tuple(self.retell(each, route, level + 1) for each in steps)
        told = replace(node, goal=self._goal(goal), because=because, note=note)
        if isinstance(told, WhyNot):
            return replace(told, verdict=words)
        values = {each.name: getattr(told, each.name) for each in fields(Explanation)}
        return Retold(**values, words=words)  # type: ignore[return-value]

    def _relation(self, node: Explanation, route: Route | None) -> str:
        assert isinstance(node.goal, Compound)
        left, right = (self._words(node.wording.write(side), route) for side in node.goal.args)
        return f"{left} {RELATIONS[node.goal.functor]} {right}"

    def _words(self, text: str, route: Route | None) -> str:
        text = QUOTED_LINE.sub(lambda found: line_words(found, route), text)
        text = THREAT.sub(r"the threat of \1", text)
        text = PIECE.sub(lambda found: piece_words(*found.groups()), text)
        text = re.sub(
            r"\b(white|black)\b(?! (pawn|knight|bishop|rook|queen|king|piece))",
            lambda found: found[1].title(),
            text,
        )
        text = re.sub(r"(speaks \w+) anything", r"\1 any move", text)
        text = MOVE.sub(lambda found: move_words(found[0], route), text)
        text = LONG_LIST.sub(lambda found: found[0][:60].rpartition(", ")[0] + ", ...]", text)
        first, space, rest = HANDLE.sub(self._position_words, text).partition(" ")
        is_opener = first in ("The", "It", "There", "Only", "Suppose", "Once", "Nothing", "A")
        return (first.lower() if is_opener else first) + space + rest

    def _position_words(self, found: re.Match[str]) -> str:
        route = self._routes.to(Compound(POSITION, (int(found[1]),)))
        return f"the position {route or ''}".rstrip()

    def _goal(self, term: Term, level: int = 0) -> Term:
        """Name each position by the steps that lead to it, since its handle means nothing later."""
        if is_handle(term) and (route := self._routes.to(term)):
            return Compound(POSITION, (list(route.steps),))
        if isinstance(term, Compound) and level < 4:
            return Compound(term.functor, tuple(self._goal(each, level + 1) for each in term.args))
        return term


def is_handle(term: Term) -> bool:
    return isinstance(term, Compound) and term.functor == POSITION


def is_relation(node: Explanation) -> bool:
    goal = node.goal
    return (
        node.holds
        and isinstance(goal, Compound)
        and goal.functor in RELATIONS
        and len(goal.args) == 2
    )


def is_bookkeeping(node: Explanation) -> bool:
    """`X = X` only named something."""
    goal = node.goal
    return node.holds and isinstance(goal, Compound) and goal.functor == "=" and len(goal.args) == 2


def piece_words(side: str, kind: str, square: str) -> str:
    """Any of the three may be a variable."""
    name = f"{side} " if side in ("white", "black") else ""
    name += kind if kind in chess.PIECE_NAMES else "piece"
    if not SQUARE.fullmatch(square):
        return f"a {name}"
    return f"{'the' if kind in chess.PIECE_NAMES else 'a'} {name} on {square}"


def line_words(found: re.Match[str], route: Route | None) -> str:
    """Word `line(Moves)` as all its moves, and `later(Moves, Move)` as the last alone."""
    names = re.findall(r"\w+", " ".join(filter(None, found.groups())))
    if route is None or not names:
        return found[0]
    board = route.board.copy(stack=False)
    try:
        moves = [chess.Move.from_uci("0000" if name == "pass" else name) for name in names]
        words = [board.san_and_push(board.parse_uci(move.uci())) for move in moves]
    except ValueError:
        return found[0]
    return words[-1] if found[3] else " ".join(words)


def move_words(name: str, route: Route | None) -> str:
    """A move that is not legal there may be the opponent's, and else goes by its squares."""
    if route and name[:2] != name[2:4]:
        move, board = chess.Move.from_uci(name), route.board
        if board.color_at(move.from_square) == (not board.turn) and not board.is_check():
            board = board.copy(stack=False)
            board.push(chess.Move.null())
        if board.is_legal(move):
            return board.san(move)
    return f"{name[:2]}-{name[2:]}"
