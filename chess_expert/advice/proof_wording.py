"""Rewrite a proof or a why-not for a chess player: fewer steps, in the words of the game.

Pieces, moves and positions are named as players name them. The bundled rules sort, count and gather
as any program does, so their steps that have no sentence make way for the steps below them. A
user's own rules are shown in full.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import TypeVar

import chess

from chess_expert.advice.options import is_bundled
from chess_expert.notation.moves import legal_line
from chess_expert.perception.predicates import Perception
from chess_expert.perception.prolog_terms import POSITION
from chess_expert.perception.variations import Variation
from inference import Explanation, Proof, WhyNot
from kb.terms import Compound, Term, subterms

MOVE = re.compile(r"\b[a-h][1-8][a-h][1-8][qrbn]?\b")
JOINERS = (",", ";", "\\+", "forall")
GATHERERS = ("findall", "setof", "bagof", "aggregate_all")

MOST_LEVELS = 40  # of a proof; only a user's recursive rule goes deeper
FAR_PLIES = 2  # ahead, from where a step is followed by its board facts alone
MOST_STEPS = 2000  # in one rewritten tree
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
StepKey = tuple[str, str | None]  # a goal as written, and its source
Steps = Callable[[Explanation], tuple[Explanation, ...]]  # the steps to tell below a failure


def steps_to_show(node: Explanation, focus: frozenset[str]) -> list[Explanation]:
    """Return the steps to show below a goal that holds. `focus` has the moves being spoken of."""
    if not is_bundled(node.source):
        return [each for each in node.because if name_of(each) != "="]
    return distinct(worded_steps_below(node, name_of(node), focus))


def worded_steps_below(
    node: Explanation, above: str, focus: frozenset[str]
) -> Iterator[Explanation]:
    """Yield the nearest steps below `node` that have a sentence, or come from a user's rule."""
    steps = list(node.because)
    if name_of(node) in GATHERERS:  # it may have gone through every move on the board
        steps = [each for each in steps if focus & moves_in(each)] or steps
    for step in steps:
        if name_of(step) == "after":
            continue  # the steps that follow say which position they are in
        if (has_sentence(step) and name_of(step) != above) or (
            step.source and not is_bundled(step.source)
        ):
            yield step
        else:
            yield from worded_steps_below(step, above, focus)


def plain_text(node: Explanation) -> str:
    """Return a step's text without the reasons or the alternatives that a why-not works into it."""
    return (node.verdict if isinstance(node, WhyNot) else "") or node.text


def has_sentence(node: Explanation) -> bool:
    """Tell whether a step has a sentence of its own, and not one that joins those of its parts."""
    goal = (
        node.goal.args[0]
        if node.kind == "absent" and isinstance(node.goal, Compound)
        else node.goal
    )
    return bool(node.template) and not (isinstance(goal, Compound) and goal.functor in JOINERS)


def board_facts(node: Explanation) -> list[Explanation]:
    """Return what the board itself says below a step, without the reasoning in between."""
    facts = (each for each in node.nodes() if each.kind == "builtin" and has_sentence(each))
    return distinct(each for each in facts if each is not node and name_of(each) != "after")


def distinct(steps: Iterator[Explanation]) -> list[Explanation]:
    return list({step.written: step for step in steps}.values())


def moves_in(node: Explanation) -> frozenset[str]:
    atoms = (each for each in subterms(node.goal) if isinstance(each, str))
    return frozenset(filter(MOVE.fullmatch, atoms))


def name_of(node: Explanation) -> str:
    return node.goal.functor if isinstance(node.goal, Compound) else ""


@dataclass(frozen=True, eq=False, repr=False)
class ChessProof(Proof):
    """A step of a proof whose text has been put into a player's words."""

    is_always_shown = True
    json_extras = ("text",)  # or JSON would make the text anew from the template
    words: str = ""

    @cached_property
    def text(self) -> str:
        return self.words


class ProofRewriter:
    """Rewrites one tree, while the positions in it are still those that the rules look at."""

    def __init__(self, perception: Perception, steps: Steps = attrgetter("because")) -> None:
        self._failed_steps = steps
        self._reasons: dict[StepKey, tuple[Explanation, ...]] = {}
        self._rewritten: dict[
            tuple[StepKey, str], ChessProof
        ] = {}  # a step that comes again is one node
        self._variations = perception.variations()
        self._left = MOST_STEPS

    def rewrite(
        self,
        node: Node,
        above: Variation | None = None,
        focus: frozenset[str] = frozenset(),
        level: int = 0,
    ) -> Node:
        """Rewrite a step and all below it. `above` is the position that needs no naming."""
        self._left -= 1
        variation = next(
            filter(None, map(self._variations.to, filter(is_handle, subterms(node.goal)))), above
        )
        words = self._relation(node, variation) or self._words(plain_text(node), variation)
        if variation and variation.steps != (above.steps if above else ()):
            words = f"{str(variation) or 'now'}: {words}"
        note = node.note and self._words(node.note, variation)
        if variation and note and note.startswith("did you mean"):
            note = None  # moves and squares differ by a letter on purpose
        focus = moves_in(node) & focus or moves_in(node) or focus
        steps = self._steps(node, variation, focus)
        if steps and (level >= MOST_LEVELS or self._left <= 0):
            steps, note = [], "its reasons are left out: the proof is too large"
        key = node.written, node.source
        if node.holds and key in self._reasons:
            because = self._reasons[key]
        else:
            because = tuple(self.rewrite(each, variation, focus, level + 1) for each in steps)
        told = replace(node, goal=self._goal(node.goal), because=because, note=note)
        if isinstance(told, WhyNot):
            return replace(told, verdict=words, says=None)
        self._reasons[key] = because
        values = {each.name: getattr(told, each.name) for each in fields(Explanation)}
        return self._rewritten.setdefault((key, words), ChessProof(**values, words=words))  # type: ignore[return-value]

    def _steps(
        self, node: Explanation, variation: Variation | None, focus: frozenset[str]
    ) -> list[Explanation]:
        if not node.holds:
            return [x for x in self._failed_steps(node) if not (x.holds and name_of(x) == "=")]
        if variation and len(variation.steps) >= FAR_PLIES and is_bundled(node.source):
            return board_facts(node)
        return steps_to_show(node, focus)

    def _relation(self, node: Explanation, variation: Variation | None) -> str | None:
        goal = node.goal
        if not (isinstance(goal, Compound) and goal.functor in RELATIONS and len(goal.args) == 2):
            return None
        if goal.functor.startswith("member") and goal.args[1] == []:
            return "there is none"
        left, right = (self._words(node.wording.write(side), variation) for side in goal.args)
        return f"{left} {RELATIONS[goal.functor][not node.holds]} {right}"

    def _words(self, text: str, variation: Variation | None) -> str:
        text = QUOTED_LINE.sub(lambda found: line_words(found, variation), text)
        text = THREAT.sub(r"the threat of \1", text)
        text = DENIED_OPENER.sub(lambda found: found[0].lower(), text)
        text = ONE_OF_MANY.sub(r"1 \1", text)
        text = PIECE.sub(lambda found: piece_words(*found.groups()), text)
        text = re.sub(
            r"\b(white|black)\b(?! (pawn|knight|bishop|rook|queen|king|piece))",
            lambda found: found[1].title(),
            text,
        )
        text = re.sub(r"(speaks \w+) (?:something|(?:some|any) \w+)", r"\1 any move", text)
        text = re.sub(rf"({MOVE.pattern})-(?:_|(-?\d+))", r"\1 (\2)", text).replace(" ()", "")
        text = re.sub(rf"(-?\d+)-({MOVE.pattern})", r"\2 (\1)", text)
        text = MOVE.sub(lambda found: move_words(found[0], variation), text)
        text = LONG_LIST.sub(lambda found: found[0][:60].rpartition(", ")[0] + ", ...]", text)
        first, space, rest = HANDLE.sub(self._position_words, text).partition(" ")
        is_opener = first.isalpha() and first.istitle() and first not in ("White", "Black")
        return (first.lower() if is_opener else first) + space + rest

    def _position_words(self, found: re.Match[str]) -> str:
        variation = self._variations.to(Compound(POSITION, (int(found[1]),)))
        return f"the position {variation or ''}".rstrip()

    def _goal(self, term: Term, level: int = 0) -> Term:
        """Name each position by the steps that lead to it, since its handle means nothing later."""
        if is_handle(term) and (variation := self._variations.to(term)):
            return Compound(POSITION, (list(variation.steps),))
        if isinstance(term, Compound) and level < 4:
            return Compound(term.functor, tuple(self._goal(each, level + 1) for each in term.args))
        return term


def is_handle(term: Term) -> bool:
    return isinstance(term, Compound) and term.functor == POSITION


def piece_words(side: str, kind: str, square: str) -> str:
    """Name a piece, of which the side, the kind or the square may be a variable."""
    name = f"{side} " if side in ("white", "black") else ""
    name += kind if kind in chess.PIECE_NAMES else "piece"
    if not SQUARE.fullmatch(square):
        return f"a {name}"
    return f"{'the' if kind in chess.PIECE_NAMES else 'a'} {name} on {square}"


def line_words(found: re.Match[str], variation: Variation | None) -> str:
    """Word `line(Moves)` as all its moves, and `later(Moves, Move)` as the last alone.

    A step about the position at the end of a line may name the line that led there.
    """
    names = re.findall(r"\w+", " ".join(filter(None, found.groups())))
    for start in (variation.board, *variation.earlier) if variation else ():
        if moves := legal_line(start, names):
            board = start.copy(stack=False)
            words = [board.san_and_push(move) for move in moves]
            return words[-1] if found[3] else " ".join(words)
    return found[0]


def move_words(name: str, variation: Variation | None) -> str:
    """Write a move in algebraic notation, for either side, or else by its two squares."""
    if variation and name[:2] != name[2:4]:
        move, board = chess.Move.from_uci(name), variation.board
        if board.color_at(move.from_square) == (not board.turn) and not board.is_check():
            board = board.copy(stack=False)
            board.push(chess.Move.null())
        if board.is_legal(move):
            return board.san(move)
    return f"{name[:2]}-{name[2:]}"
