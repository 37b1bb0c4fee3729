"""Choose from a bundled rule's proof the few things that a player would point at.

A proof records every step of a rule, and most of them sort, count or rule something out. What is
left is which piece attacks or guards which, what the rules know of a piece or a square, and the
line that the count or the search gave.
"""

from collections.abc import Iterator
from dataclasses import replace

import chess

from chess_expert.advice.options import is_bundled
from chess_expert.perception.predicates import Perception
from chess_expert.perception.prolog_terms import MOVES, SQUARES, is_handle, piece_of, piece_term
from chess_expert.perception.search_predicates import Findings
from inference import Explanation
from kb.terms import Compound, Term, Var, subterms

MOST_FACTS = 4
MOST_LINES = 2
NEAR_PLIES = 2  # ahead; what is taken later than that is plain from the line
LEAST_PLIES, MOST_PLIES = 4, 9  # of the search's line, which between these stops at a quiet move

ATTACKS, CHECKS = "{A} attacks {B}", "{A} checks {B}"
CAPTURES = ("captures", "profits")
# What is worth saying of a step, by its predicate. A, B and C are its arguments after the position.
FACTS = {
    **dict.fromkeys(("attacks", "stake", "threatens", *CAPTURES), ATTACKS),
    "guards": "{A} guards {B}",
    "controls": "{A} covers {B}",
    "lined_up": "only {B} stands between {A} and {C}",
    "could_go": "{A} can go to {B}",
    "scope": "{A} has {B:plural(square)}",
    "checkmates": "{A} is checkmate",
    "threatens_mate": "{A} threatens mate",
}
# And of one that is denied: of a given piece, and of any.
ABSENCES = {
    "guards": ("{A} does not guard {B}", "nothing guards {B}"),
    "controls": ("{A} does not cover {B}", None),
    "threatens": (None, "nothing threatens {B}"),
}
# The facts that are as true before a pass as after it.
WHOEVER_MOVES = (ATTACKS, FACTS["guards"], FACTS["controls"], FACTS["lined_up"])
COUNTED = ("nets", "main_line", "counted_line", "forces_mate")
SEARCHED = ("along", "best_line", "best_move", "score", "mate_in")
OVER_ALL = ("findall", "setof", "bagof", "aggregate_all", "forall")


class Evidence:
    """What stands below one bundled step, `proof`. `reason` is the step with its sentence."""

    def __init__(
        self, proof: Explanation, reason: Explanation, perception: Perception, findings: Findings
    ) -> None:
        self._perception, self._findings = perception, findings
        self._reason, self._moves = reason, moves_in([proof.goal])
        self._ply = self._ply_of(proof)
        spoken_of = [x for name, x in reason.values.items() if name in (reason.template or "")]
        self._subjects = squares_in([*spoken_of, *self._moves])
        self._named_moves = {*self._moves, *moves_in(spoken_of)}
        self._steps = [*self._below(reason), *(self._below(proof) if proof is not reason else ())]

    def steps(self) -> list[Explanation]:
        """Return the facts, the lines, and any steps that a user's own clauses proved."""
        return [*self._facts(), *self._lines(), *filter(is_users, self._steps)]

    def _below(self, top: Explanation) -> Iterator[Explanation]:
        """Yield the steps of a proof in order, but none below a fact or about some other move."""
        seen, pending = {self._reason}, list(top.because[::-1])
        while pending:
            step = pending.pop()
            if step in seen or not step.holds:
                continue
            seen.add(step)
            yield step
            if name_of(step) in OVER_ALL:
                pending += [x for x in step.because[::-1] if self._moves & moves_in([x.goal])]
            elif not (step.kind == "absent" or is_users(step) or is_about_the_board(step)):
                pending += step.because[::-1]

    def _facts(self) -> list[Explanation]:
        """Return the facts that bear most on what the reason speaks of, in the proof's order."""
        facts: dict[tuple[str | None, frozenset[str]], Explanation] = {}
        for fact in filter(None, map(self._fact, self._steps)):
            squares = squares_in([*fact.values.values()])
            if squares & self._subjects:
                facts.setdefault((fact.template, squares), fact)
        ranked = sorted(facts, key=lambda key: (len(key[1] - self._subjects), -len(key[1])))
        return [fact for key, fact in facts.items() if key in ranked[:MOST_FACTS]]

    def _fact(self, step: Explanation) -> Explanation | None:
        match step.goal:
            case Compound(_, (Compound(name, (_, actor, target)),)) if name in ABSENCES:
                of_one, of_any = ABSENCES[name]
                template = of_any if isinstance(actor, Var) else piece_of(actor) and of_one
                is_told = step.kind == "absent" and bool(squares_in([target]))
                return stated(step, template, actor, target) if template and is_told else None
            case Compound(name, (position, str(move), victim, *_)) if name in CAPTURES:
                board = self._perception.board_at(position)
                taker = piece_term(board, chess.Move.from_uci(move).from_square)
                is_near = self._ply_of(step) - self._ply < NEAR_PLIES
                return stated(step, ATTACKS, taker, victim) if is_near else None
            case Compound(name, (_, actor, Compound("piece", (_, "king", _)) as king, *_)) if (
                FACTS.get(name) == ATTACKS
            ):
                return stated(step, CHECKS, actor, king)
            case Compound(name, (_, *values)) if name in FACTS:
                return stated(step, FACTS[name], *values)
        is_told = is_about_the_board(step) and not is_users(step)
        return replace(step, because=()) if is_told else None

    def _ply_of(self, step: Explanation) -> int:
        position = next(filter(is_handle, subterms(step.goal)), [])
        return sum(each != "pass" for each in self._way_to(position))

    def _way_to(self, position: Term) -> tuple[Term, ...]:
        variation = self._perception.variations().to(position)
        return variation.steps if variation else ()

    def _lines(self) -> Iterator[Explanation]:
        """Yield the lines of the moves that the reason names, or else the first that it used."""
        used: dict[tuple[Term, str], Explanation] = {}
        for step in self._steps:
            match step.goal:
                case Compound(name, (position, str(move), *_)) if name in COUNTED + SEARCHED:
                    if name in SEARCHED or (position, move) not in used:
                        used[position, move] = step
        named = [key for key in used if key[1] in self._named_moves] or list(used)[:1]
        told: list[list[Term]] = []
        for position, move in sorted(named, key=lambda key: len(self._way_to(key[0]))):
            step, way = used[position, move], self._way_to(position)
            if len(told) == MOST_LINES or any(x[: len(way) + 1] == [*way, move] for x in told):
                continue
            if name_of(step) in SEARCHED:
                who, moves = "search", self._searched_line(position, move)
            else:
                who, moves = "count", self._perception.counted_line(position, move)
            told.append([*way, *moves])
            if moves[1:]:
                yield stated(step, f"the {who} gives {{A}}", Compound("line", ([*moves],)))

    def _searched_line(self, position: Term, move: str) -> list[str]:
        line = self._findings.line(position, chess.Move.from_uci(move))
        board, names = self._perception.board_at(position), list[str]()
        for each in line.moves[:MOST_PLIES]:
            is_sharp = line.mate or each.promotion or board.is_capture(each) or board.is_check()
            if len(names) >= LEAST_PLIES and not (is_sharp or each.uci() in self._named_moves):
                break
            names.append(each.uci())
            board.push(each)
        return names


def is_about_the_board(step: Explanation) -> bool:
    """Tell whether a rule's step says something of a piece or a square, with no move in view."""
    if step.kind != "rule" or not step.template or step.is_working:
        return False
    positions = sum(map(is_handle, subterms(step.goal)))
    return positions == 1 and not moves_in([step.goal]) and bool(squares_in([step.goal]))


def is_users(step: Explanation) -> bool:
    return bool(step.source) and not is_bundled(step.source)


def stated(step: Explanation, template: str, *values: Term) -> Explanation:
    """Return a step with another sentence, and nothing below it."""
    named = dict(zip("ABC", values, strict=False))
    return replace(step, kind="builtin", template=template, values=named, because=(), source=None)


def squares_in(terms: list[Term]) -> frozenset[str]:
    """Return the squares that some terms name, as such or by a piece or a move."""
    ends = (square for move in moves_in(terms) for square in (move[:2], move[2:4]))
    return frozenset(x for x in (*subterms(terms), *ends) if isinstance(x, str) and x in SQUARES)


def moves_in(terms: list[Term]) -> set[str]:
    return {each for each in subterms(terms) if isinstance(each, str) and each in MOVES}


def name_of(step: Explanation) -> str:
    return step.goal.functor if isinstance(step.goal, Compound) else ""
