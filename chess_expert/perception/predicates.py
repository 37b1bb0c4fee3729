"""The board predicates, defined in an engine as any user's Python predicates would be."""

from collections.abc import Callable
from functools import partial
from itertools import count

import chess

from chess_expert.errors import RuleError
from chess_expert.perception.relations import CONSTANTS, RELATIONS, SHORT_CUTS
from chess_expert.perception.scene import POSITION, Relation, Row, Scene, index_key
from chess_expert.search import Calculator
from inference import Engine
from kb.terms import Compound, Term, Var
from kb.writer import show

MAX_PLIES_AHEAD = 4  # two moves of each side: anything deeper is the search's work

Rows = list[tuple[Term | None, ...]]


class Perception:
    """Holds the positions that an engine's rules have handles to."""

    def __init__(self, engine: Engine, module: str) -> None:
        self._calculator = Calculator()
        self._scenes: dict[int, Scene] = {}
        self._handles = count(1)  # never reused, as a user's rules may table or assert them

        def define(name: str, modes: str, sentence: str, function: Callable[..., Rows]) -> None:
            doc = f"%! {name}({modes})\n%  {sentence}."
            engine.define(name, modes.count(",") + 1, function, module=module, doc=doc)

        for relation, (modes, sentence) in RELATIONS.items():
            modes = f"+Position, {modes}".rstrip(", ")
            define(relation.__name__, modes, sentence, partial(self._select, relation))
        for name, (modes, sentence, rows) in CONSTANTS.items():
            define(name, modes, sentence, partial(look_up, {row[0]: row for row in rows}))
        define("after", "+Position, ?Move, -Next", "Move is played", self._after)

    def look_at(self, board: chess.Board) -> Term:
        """Forget all earlier positions, and return a handle to the valid one on `board`."""
        self._scenes.clear()
        return self.add(board)

    def add(self, board: chess.Board) -> Term:
        """Return a handle to the valid position on `board`."""
        return self._add(board.copy(stack=False), tuple(board.move_stack), 0).term

    def _add(self, board: chess.Board, past: tuple[chess.Move, ...], plies_ahead: int) -> Scene:
        handle = next(self._handles)
        self._scenes[handle] = Scene(handle, board, self._calculator, past, plies_ahead)
        return self._scenes[handle]

    def _scene(self, position: Term, predicate: str) -> Scene:
        if isinstance(position, Compound) and position.functor == POSITION and position.args:
            handle = position.args[0]
            if isinstance(handle, int) and handle in self._scenes:
                return self._scenes[handle]
        given = "an unbound variable" if isinstance(position, Var) else show(position)
        raise RuleError(f"the first argument of {predicate} must be a position, not {given}")

    def _select(self, relation: Relation, position: Term, *pattern: Term) -> Rows:
        scene = self._scene(position, relation.__name__)
        if relation in SHORT_CUTS and (key := index_key(pattern[0])):
            return [(None, *row) for row in SHORT_CUTS[relation](scene, key)]
        return [(None, *row) for row in scene.select(relation, pattern)]

    def _after(self, position: Term, move: Term, _: Term) -> Rows:
        scene = self._scene(position, "after")
        if scene.plies_ahead >= MAX_PLIES_AHEAD:
            raise RuleError(f"after/3 looks no more than {MAX_PLIES_AHEAD} plies ahead")
        if isinstance(move, Var):
            return [(None, name, self._successor(scene, name).term) for name in scene.moves]
        if isinstance(move, str) and move in scene.moves:
            return [(None, None, self._successor(scene, move).term)]
        return []

    def _successor(self, scene: Scene, name: str) -> Scene:
        if name not in scene.successors:
            board, move = scene.board.copy(stack=False), scene.moves[name]
            board.push(move)
            scene.successors[name] = self._add(board, (*scene.past, move), scene.plies_ahead + 1)
        return scene.successors[name]


def look_up(table: dict[Term, Row], key: Term, _: Term) -> Rows:
    if isinstance(key, Var):
        return list(table.values())
    return [table[key]] if isinstance(key, str) and key in table else []
