"""Rewrite a proof or a why-not for a chess player: fewer steps, in the words of the game.

Each sentence is its step's template, filled in with pieces, moves and positions as players name
them. Below a bundled rule stand only the facts and the lines that `board_facts.py` chooses. A
user's own rules are shown in full.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import TypeVar

import chess

from chess_expert.advice.board_facts import WHOEVER_MOVES, Evidence, name_of
from chess_expert.advice.chess_rule import file_of
from chess_expert.advice.hooks import HOOKS
from chess_expert.advice.line_wording import joined_with_and
from chess_expert.advice.move_wording import describe_play
from chess_expert.advice.options import is_bundled
from chess_expert.perception.predicates import Perception
from chess_expert.perception.prolog_terms import KINDS, MOVES, POSITION, SIDES, SQUARES, is_handle
from chess_expert.perception.search_predicates import Findings
from chess_expert.perception.variations import Variation, Variations
from inference import Explanation, Proof, WhyNot
from kb.templates import Field
from kb.terms import Compound, Term, subterms

MOST_LEVELS = 40  # of a proof; only a user's recursive rule goes deeper
MOST_STEPS = 2000  # in one rewritten tree
MOST_NESTED = 4  # levels of a term in which pieces, moves and positions are named
MOST_ITEMS = 12  # of a list in a sentence

Node = TypeVar("Node", bound=Explanation)
StepKey = tuple[str, str | None]  # a goal as written, and its source
Steps = Callable[[Explanation], tuple[Explanation, ...]]  # the steps to tell below a failure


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

    def __init__(
        self, perception: Perception, findings: Findings, steps: Steps = attrgetter("because")
    ) -> None:
        self._perception, self._findings, self._failed_steps = perception, findings, steps
        self._variations = perception.variations()
        self._reasons: dict[StepKey, tuple[Explanation, ...]] = {}
        self._rewritten: dict[tuple[StepKey, str], ChessProof] = {}  # a repeated step is one node
        self._left = MOST_STEPS

    def rewrite(self, node: Node, above: Variation | None = None, level: int = 0) -> Node:
        """Rewrite a step and all below it. `above` is the position that needs no naming."""
        self._left -= 1
        handles = filter(is_handle, subterms(node.goal))
        variation = next(filter(None, map(self._variations.to, handles)), above)
        names = PlayersWords(self._variations, variation)
        words, note = names.sentence(node), names.note(node)
        if node.holds and is_bundled(node.source) and (reason := reason_of(node)) is not node:
            words = f"{words}: {names.sentence(reason)}"
        if node.template in WHOEVER_MOVES and variation and above:
            words = place_of(variation.before_pass(), above.before_pass()) + words
        else:
            words = place_of(variation, above) + words
        steps = self._steps(node)
        if steps and (level >= MOST_LEVELS or self._left <= 0):
            steps, note = [], "its reasons are left out: the proof is too large"
        key = node.written, node.source
        if node.holds and steps and key in self._reasons:
            because = self._reasons[key]
        else:
            because = tuple(self.rewrite(each, variation, level + 1) for each in steps)
        told = replace(node, goal=self._goal(node.goal), because=because, note=note)
        if isinstance(told, WhyNot):
            return replace(told, verdict=words, says=None, denies=None, adds=None)
        if steps:
            self._reasons[key] = because
        values = {each.name: getattr(told, each.name) for each in fields(Explanation)}
        return self._rewritten.setdefault((key, words), ChessProof(**values, words=words))  # type: ignore[return-value]

    def _steps(self, node: Explanation) -> list[Explanation]:
        if node.holds and is_bundled(node.source):
            return Evidence(node, reason_of(node), self._perception, self._findings).steps()
        steps = node.because if node.holds else self._failed_steps(node)
        return [each for each in steps if not (each.holds and name_of(each) == "=")]

    def _goal(self, term: Term, level: int = 0) -> Term:
        """Name each position by the steps that lead to it, since its handle means nothing later."""
        if is_handle(term) and (variation := self._variations.to(term)):
            return Compound(POSITION, (list(variation.steps),))
        if isinstance(term, Compound) and level < MOST_NESTED:
            return Compound(term.functor, tuple(self._goal(each, level + 1) for each in term.args))
        return term


def reason_of(node: Explanation) -> Explanation:
    """Return the condition whose sentence is a hook's reason. Any other step is its own reason."""
    is_hook = isinstance(node.goal, Compound) and HOOKS.get(node.goal.functor) == len(
        node.goal.args
    )
    if not is_hook or node.template in node.wording.clause_reasons:
        return node
    assert isinstance(node.goal, Compound)
    steps = [x for y in node.because for x in (y.because if name_of(y) == "once" else [y])]
    worded = [each for each in steps if each.kind == "rule" and each.template]
    local = [each for each in worded if file_of(each.source) == file_of(node.source)]
    named = [each for each in worded if name_of(each) == node.goal.args[2]]
    with_reason = [each for each in local if each.template in node.wording.clause_reasons]
    return [*named, *with_reason, *local, node][0]


def place_of(variation: Variation | None, above: Variation | None) -> str:
    """Return the words that say which position a step is in, if that is not the one above."""
    earlier = above.steps if above else ()
    if variation is None or variation.steps == earlier:
        return ""
    if above and variation.steps == earlier[:-1] and earlier[-1] in MOVES:
        return f"before {above.words[-1]}: "
    return f"{str(variation) or 'now'}: "


class PlayersWords:
    """Fills in the sentences of steps that are about the position at the end of a `variation`."""

    def __init__(self, variations: Variations, variation: Variation | None) -> None:
        self._variations, self._variation = variations, variation

    def sentence(self, node: Explanation) -> str:
        """Return a step's text, without the reasons that a why-not works into it."""
        wording = node.wording.with_gaps(self._filler(node))
        if isinstance(node, WhyNot) and node.denies:
            return node.denies(wording)
        if node.kind == "builtin" and node.template:
            return wording.clause(node.goal, node.template, node.values)
        first, space, rest = (node.template or "").partition(" ")
        if first.isalpha() and first not in (*node.values, "White", "Black"):
            node = replace(node, template=first.lower() + space + rest)
        return node.worded(wording).strip()

    def note(self, node: Explanation) -> str | None:
        """Return a step's note. Moves and squares differ by a letter, so none is a misspelling."""
        if self._variation and node.kind in ("missing", "fact"):
            return None
        return node.noted(node.wording.with_gaps(self._filler(node)))

    def _filler(self, node: Explanation) -> Callable[[Term, Field | None], str]:
        def fill(term: Term, field: Field | None) -> str:
            named = self._named(term)
            if field is None:
                return node.wording.write(named, quoted=False, depth=MOST_LEVELS)
            if isinstance(named, list) and named and named != term and not field.format:
                return joined_with_and([node.wording.value(each) for each in named])
            if isinstance(named, str) and is_bundled(node.source):
                named = named.replace("_", " ")
            return node.wording.fill(named, field)

        return fill

    def _named(self, term: Term, level: int = 0) -> Term:
        """Return a term in which an atom of words stands for each piece, move and position."""
        match term:
            case str() if term in SIDES:
                return term.capitalize()
            case str() if term in MOVES:
                return self._move(term)
            case Compound("piece", (side, kind, square)):
                return piece_words(side, kind, square)
            case Compound("threat", (str(move), _, _)) if move in MOVES:
                return f"the threat of {self._move(move)}"
            case Compound() if is_handle(term):
                return f"the position {self._variations.to(term) or ''}".rstrip()
            case Compound() if (words := self._play(term)) is not None:
                return words
            case Compound(name, parts) if level < MOST_NESTED:
                return Compound(name, tuple(self._named(each, level + 1) for each in parts))
            case list() if level < MOST_NESTED:
                items = [self._named(each, level + 1) for each in term[:MOST_ITEMS]]
                return [*items, f"{len(term) - MOST_ITEMS} more"] if term[MOST_ITEMS:] else items
        return term

    def _play(self, term: Compound) -> str | None:
        """Word a line. A step about the position at the end of one may name the way there."""
        boards = (self._variation.board, *self._variation.earlier) if self._variation else ()
        found = (describe_play(term, board) for board in boards)
        return next((words for words in found if words is not None), None)

    def _move(self, name: str) -> str:
        """Write a move in algebraic notation, for either side, or else by its two squares."""
        if self._variation and name[:2] != name[2:4]:
            move, board = chess.Move.from_uci(name), self._variation.board
            if board.color_at(move.from_square) == (not board.turn) and not board.is_check():
                board = board.copy(stack=False)
                board.push(chess.Move.null())
            if board.is_legal(move):
                return board.san(move)
        return f"{name[:2]}-{name[2:]}"


def piece_words(side: Term, kind: Term, square: Term) -> str:
    """Name a piece, of which the side, the kind or the square may be left open."""
    side, kind, square = (each if isinstance(each, str) else "" for each in (side, kind, square))
    name = (f"{side} " if side in SIDES else "") + (kind if kind in KINDS else "piece")
    if square not in SQUARES:
        return f"a {name}"
    return f"{'the' if kind in KINDS else 'a'} {name} on {square}"
