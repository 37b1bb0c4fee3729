"""Proofs and why-nots in a player's words: pieces, moves and positions as they are spoken of."""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import TypeVar

import chess

from chess_expert.digest import MOVE, board_facts, moves_in, name_of, told_steps
from chess_expert.knowledge import is_bundled
from chess_expert.perception import POSITION, Perception
from chess_expert.perception.routes import Route
from chess_expert.wording import playable
from inference import Explanation, Proof, WhyNot
from kb.terms import Compound, Term, subterms

MOST_LEVELS = 40  # of a proof; only a user's recursive rule goes deeper
FAR_PLIES = 2  # ahead, from where a step is followed by its board facts alone
MOST_STEPS = 2000  # in one retold tree
PIECE = re.compile(r"\bpiece\((\w+), (\w+), (\w+)\)")
HANDLE = re.compile(rf"\b{POSITION}\((\d+)\)")
QUOTED_LINE = re.compile(r"\b(?:line\(\[([\w, ]*)\]|later\(\[([\w, ]*)\], (\w+))\)")
THREAT = re.compile(r"\bthreat\((\w+), \w+, \w+\)")
LONG_LIST = re.compile(r"\[[^][]{100,}\]")
DENIED_OPENER = re.compile(r"\bshows? that (?!White|Black)[A-Z][a-z]*(?= )")
ONE_OF_MANY = re.compile(r"(?<!by )\b1 (file|rank|square|step|move)s\b")
SQUARE = re.compile(r"[a-h][1-8]")
RELATIONS = {  # as they read when they hold, and when they fail
    **dict.fromkeys(("==", "="), ("is", "is not")),
    **dict.fromkeys(("\\=", "\\=="), ("is not", "is")),
    **dict.fromkeys(("member", "memberchk"), ("is one of", "is not one of")),
}

Node = TypeVar("Node", bound=Explanation)
Key = tuple[str, str | None]  # a goal as written, and its source
Steps = Callable[[Explanation], tuple[Explanation, ...]]  # the steps to tell below a failure


@dataclass(frozen=True, eq=False, repr=False)
class Retold(Proof):
    words: str = ""

    @cached_property
    def text(self) -> str:
        return self.words


class Reteller:
    """Retells one tree, while the positions in it are still those that the rules look at."""

    def __init__(self, perception: Perception, steps: Steps = attrgetter("because")) -> None:
        self._failed_steps = steps
        self._reasons: dict[Key, tuple[Explanation, ...]] = {}
        self._told: dict[tuple[Key, str], Retold] = {}  # a step that comes again is one node
        self._routes = perception.routes()
        self._left = MOST_STEPS

    def retell(
        self,
        node: Node,
        above: Route | None = None,
        focus: frozenset[str] = frozenset(),
        level: int = 0,
    ) -> Node:
        """`above` is the position of the step above, which need not be named again."""
        self._left -= 1
        route = next(
            filter(None, map(self._routes.to, filter(is_handle, subterms(node.goal)))), above
        )
        words = self._relation(node, route) or self._words(node.text, route)
        if route and route.steps != (above.steps if above else ()):
            words = f"{str(route) or 'now'}: {words}"
        note = node.note and self._words(node.note, route)
        if route and note and note.startswith("did you mean"):
            note = None  # moves and squares differ by a letter on purpose
        focus = moves_in(node) & focus or moves_in(node) or focus
        steps = self._steps(node, route, focus)
        if steps and (level >= MOST_LEVELS or self._left <= 0):
            steps, note = [], "its reasons are left out: the proof is too large"
        key = node.written, node.source
        if node.holds and key in self._reasons:
            because = self._reasons[key]
        else:
            because = tuple(self.retell(each, route, focus, level + 1) for each in steps)
        told = replace(node, goal=self._goal(node.goal), because=because, note=note)
        if isinstance(told, WhyNot):
            return replace(told, verdict=words)
        self._reasons[key] = because
        values = {each.name: getattr(told, each.name) for each in fields(Explanation)}
        return self._told.setdefault((key, words), Retold(**values, words=words))  # type: ignore[return-value]

    def _steps(
        self, node: Explanation, route: Route | None, focus: frozenset[str]
    ) -> list[Explanation]:
        if not node.holds:
            return [x for x in self._failed_steps(node) if not (x.holds and name_of(x) == "=")]
        if route and len(route.steps) >= FAR_PLIES and is_bundled(node.source):
            return board_facts(node)
        return told_steps(node, focus)

    def _relation(self, node: Explanation, route: Route | None) -> str | None:
        goal = node.goal
        if not (isinstance(goal, Compound) and goal.functor in RELATIONS and len(goal.args) == 2):
            return None
        if goal.functor.startswith("member") and goal.args[1] == []:
            return "there is none"
        left, right = (self._words(node.wording.write(side), route) for side in goal.args)
        return f"{left} {RELATIONS[goal.functor][not node.holds]} {right}"

    def _words(self, text: str, route: Route | None) -> str:
        text = QUOTED_LINE.sub(lambda found: line_words(found, route), text)
        text = THREAT.sub(r"the threat of \1", text)
        text = DENIED_OPENER.sub(lambda found: found[0].lower(), text)
        text = ONE_OF_MANY.sub(r"1 \1", text)
        text = PIECE.sub(lambda found: piece_words(*found.groups()), text)
        text = re.sub(
            r"\b(white|black)\b(?! (pawn|knight|bishop|rook|queen|king|piece))",
            lambda found: found[1].title(),
            text,
        )
        text = re.sub(r"(speaks \w+) anything", r"\1 any move", text)
        text = re.sub(rf"({MOVE.pattern})-(?:_|(-?\d+))", r"\1 (\2)", text).replace(" ()", "")
        text = re.sub(rf"(-?\d+)-({MOVE.pattern})", r"\2 (\1)", text)
        text = MOVE.sub(lambda found: move_words(found[0], route), text)
        text = LONG_LIST.sub(lambda found: found[0][:60].rpartition(", ")[0] + ", ...]", text)
        first, space, rest = HANDLE.sub(self._position_words, text).partition(" ")
        is_opener = first.isalpha() and first.istitle() and first not in ("White", "Black")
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


def piece_words(side: str, kind: str, square: str) -> str:
    """Any of the three may be a variable."""
    name = f"{side} " if side in ("white", "black") else ""
    name += kind if kind in chess.PIECE_NAMES else "piece"
    if not SQUARE.fullmatch(square):
        return f"a {name}"
    return f"{'the' if kind in chess.PIECE_NAMES else 'a'} {name} on {square}"


def line_words(found: re.Match[str], route: Route | None) -> str:
    """Word `line(Moves)` as all its moves, and `later(Moves, Move)` as the last alone.

    A step about the position at the end of a line may name the line that led there.
    """
    names = re.findall(r"\w+", " ".join(filter(None, found.groups())))
    for start in (route.board, *route.earlier) if route else ():
        if moves := playable(start, names):
            board = start.copy(stack=False)
            words = [board.san_and_push(move) for move in moves]
            return words[-1] if found[3] else " ".join(words)
    return found[0]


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
