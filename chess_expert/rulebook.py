"""The chess rules in their engine: the bundled files, and whatever a user adds to them."""

import io
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from time import monotonic

import chess

from chess_expert.errors import RuleError
from chess_expert.perception import Perception
from chess_expert.rule import MODULE, Opinion, Rule
from inference import COMPILED, Engine, Halt, LimitError, Limits
from kb.errors import HornbookError
from kb.sources import bundled_source, rules_folder
from kb.terms import Compound, Term, compound
from kb.writer import show

SLOWNESS = 1 if COMPILED else 100
LIMITS = Limits(seconds=10 * SLOWNESS, memory=256 << 20)  # for a directive, and for the master
LEAST_RULE_SECONDS = 0.04 * SLOWNESS  # what a rule is allowed however late it is


@dataclass(frozen=True)
class Candidate:
    """A move with the rules' opinions of it, weightiest first, and the master's sum of them."""

    move: chess.Move
    merit: int
    reasons: tuple[Opinion, ...]
    cautions: tuple[Opinion, ...]


class Rulebook:
    def __init__(self, files: Iterable[str | os.PathLike[str]] = ()) -> None:
        self._notes: list[str] = []
        self._output = io.StringIO()
        self.engine = Engine(
            stdin=io.StringIO(),
            stdout=self._output,
            stderr=self._output,
            notify=self.note,
            limits=LIMITS,
        )
        self.perception = Perception(self.engine, MODULE)
        bundled = sorted((rules_folder() / "chess").glob("*.pl"))
        self.engine.load(*(bundled_source(f"chess/{path.name}") for path in bundled), module=MODULE)
        files = list(files)
        self.is_extended = bool(files)
        self.engine.load(*files, module=MODULE)
        clauses = self.engine.clauses("suggest", 5, MODULE)
        rules = [*map(Rule, clauses), *map(Rule, self.engine.clauses("caution", 4, MODULE))]
        self.disabled = [row["Idea"] for row in self.engine.query("disabled(Idea)", module=MODULE)]
        self.rules = [rule for rule in rules if rule.idea not in self.disabled]
        self._note_unknown_ideas([rule.idea for rule in rules])
        self._note_near_misses()

    def _note_unknown_ideas(self, ideas: list[str | None]) -> None:
        known = sorted(set(filter(None, ideas)))
        for idea in self.disabled:
            if idea not in known and None not in ideas:  # else a rule works its idea out
                near = get_close_matches(show(idea), known, n=1)
                hint = f"did you mean {near[0]}?" if near else f"there are {', '.join(known)}"
                self.note(f"there is no idea {show(idea)} to disable; {hint}")

    def _note_near_misses(self) -> None:
        arities = {"suggest": 5, "caution": 4}
        for found in self.engine.predicates(MODULE) if self.is_extended else ():
            if (arity := arities.get(found.name, found.arity)) != found.arity:
                self.note(f"{found.name}/{found.arity} is never asked: it takes {arity} arguments")

    def note(self, text: str) -> None:
        self._notes.append(text)

    def take_notes(self) -> list[str]:
        """Return what the rules printed and what went wrong with them, since the last call."""
        notes = [*self._output.getvalue().splitlines()[:100], *dict.fromkeys(self._notes)]
        self._notes.clear()
        self._output.seek(0)
        self._output.truncate()
        return notes

    def ask_master(self, goal: str, **bindings: Term) -> dict[str, Term]:
        with self.engine.query(goal, bindings, module=MODULE) as query:
            for answer in query:
                return answer
        raise RuleError(f"the master rule {goal} has no answer")


class Consultation:
    """The rules' work on one piece of advice. A rule that fails is not asked again during it."""

    def __init__(self, rulebook: Rulebook, board: chess.Board, deadline: float) -> None:
        self.rulebook = rulebook
        self.board = board
        self.rules = list(rulebook.rules)
        self.position = rulebook.perception.look_at(board)
        self.mode = str(rulebook.ask_master("mode(Position, Mode)", Position=self.position)["Mode"])
        self.reasons = self._opinions(board, self.position, None, deadline, cautions=False)
        self.cautions = self._opinions(board, self.position, None, deadline, cautions=True)

    def ranking(self, also: chess.Move | None = None) -> list[Candidate]:
        """Return the suggested moves in the master's order, and `also` even if none suggests it."""
        moves = {move.uci(): move for move in (*self.reasons, also) if move}
        candidates: list[Term] = [
            compound("candidate", name, amounts(self.reasons, move), amounts(self.cautions, move))
            for name, move in moves.items()
        ]
        ranked = self.rulebook.ask_master(
            "ranking(Position, Mode, Candidates, Ranked)",
            Position=self.position,
            Mode=self.mode,
            Candidates=candidates,
        )["Ranked"]
        ranking = []
        for pair in ranked if isinstance(ranked, list) else [ranked]:
            match pair:
                case Compound("-", (int(merit), str(name))) if name in moves:
                    move = moves[name]
                    reasons, cautions = self.reasons.get(move, ()), self.cautions.get(move, ())
                    ranking.append(Candidate(move, merit, reasons, cautions))
                case _:
                    raise RuleError(f"ranking/4 must give Merit-Move pairs, not {show(pair)}")
        return ranking

    def last_resort(self) -> chess.Move:
        answer = self.rulebook.ask_master("last_resort(Position, Move)", Position=self.position)
        return self.board.parse_uci(str(answer["Move"]))

    def reasons_for(
        self, board: chess.Board, move: chess.Move, deadline: float
    ) -> Sequence[Opinion]:
        """Return what the rules say for a move in another position."""
        position = self.rulebook.perception.add(board)
        return self._opinions(board, position, move, deadline, cautions=False).get(move, ())

    def _opinions(
        self,
        board: chess.Board,
        position: Term,
        move: chess.Move | None,
        deadline: float,
        *,
        cautions: bool,
    ) -> dict[chess.Move, tuple[Opinion, ...]]:
        """Return the weightiest opinion of each idea on each move."""
        legal = {move.uci(): move for move in board.legal_moves}
        opinions = [
            opinion
            for rule in list(self.rules)
            if rule.is_caution == cautions
            for opinion in self._run(rule, position, move, legal, deadline)
            if opinion.idea not in self.rulebook.disabled
        ]
        by_move: dict[chess.Move, dict[str, Opinion]] = {}
        for opinion in sorted(opinions, key=lambda opinion: -opinion.centipawns):
            by_move.setdefault(opinion.move, {}).setdefault(opinion.idea, opinion)
        return {move: tuple(ideas.values()) for move, ideas in by_move.items()}

    def _run(
        self,
        rule: Rule,
        position: Term,
        move: chess.Move | None,
        legal: dict[str, chess.Move],
        deadline: float,
    ) -> list[Opinion]:
        """Give the rule half the time that is left, so that one loop cannot starve the rest."""
        limits = LIMITS
        if self.rulebook.is_extended:
            limits = replace(LIMITS, seconds=max((deadline - monotonic()) / 2, LEAST_RULE_SECONDS))
        try:
            answers = rule.answers(self.rulebook.engine, position, move, limits)
        except (HornbookError, Halt) as error:
            self.rules.remove(rule)
            self.rulebook.note(f"{rule} was skipped: {cause(error)}")
            return []
        opinions, faults = [], []
        for answer in answers:
            try:
                opinions.append(rule.opinion(answer, legal))
            except RuleError as error:
                faults.append(error)
        if faults:
            self.rulebook.note(f"{rule} was skipped: {faults[0]}")
        return opinions


def amounts(opinions: dict[chess.Move, tuple[Opinion, ...]], move: chess.Move) -> Term:
    return [compound("-", opinion.idea, opinion.centipawns) for opinion in opinions.get(move, ())]


def cause(error: BaseException) -> str:
    if isinstance(error, Halt):
        return "it calls halt"
    text = str(error).partition("\n")[0]
    return f"it loops, or is too slow ({text})" if isinstance(error, LimitError) else text
