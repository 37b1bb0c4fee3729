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
from chess_expert.rule import LOOPS, MODULE, Opinion, Rule
from inference import COMPILED, Engine, Halt, LimitError, Limits
from kb.errors import HornbookError
from kb.sources import bundled_source, rules_folder
from kb.terms import Compound, Term, compound
from kb.writer import show

HOOKS = {"suggest": 5, "caution": 4}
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
        # The library loads on first use, which must not come out of a position's time.
        self.engine.why("member(_, [warm]), aggregate_all(count, fail, _)")
        self.trusted = {rule.source for rule in self._read_rules()}
        if files := list(files):
            self._extend(files)
        self.disabled = [row["Idea"] for row in self.engine.query("disabled(Idea)", module=MODULE)]
        rules = self._read_rules()
        self.rules = [rule for rule in rules if rule.idea not in self.disabled]
        self._note_unknown_ideas([rule.idea for rule in rules])

    def _read_rules(self) -> list[Rule]:
        return [
            Rule(clause)
            for name, arity in HOOKS.items()
            for clause in self.engine.clauses(name, arity, MODULE)
        ]

    def _extend(self, files: list[str | os.PathLike[str]]) -> None:
        """Load a user's files. The bundled rules are known to end, unless these add to them."""
        before = self._clause_counts()
        self.engine.load(*files, module=MODULE)
        grown = {key for key, count in self._clause_counts().items() if count != before.get(key)}
        if grown & before.keys() - {*HOOKS.items(), ("disabled", 1)}:
            self.trusted.clear()
        for name, arity in sorted(grown):
            if HOOKS.get(name, arity) != arity:
                self.note(f"{name}/{arity} is never asked: it takes {HOOKS[name]} arguments")
        if not grown & before.keys():
            self.note("the given rules add nothing to suggest/5 or caution/4, and disable no idea")

    def _clause_counts(self) -> dict[tuple[str, int], int]:
        found = self.engine.predicates(MODULE)
        return {(each.name, each.arity): each.clauses for each in found if not each.builtin}

    def _note_unknown_ideas(self, ideas: list[str | None]) -> None:
        known = sorted(set(filter(None, ideas)))
        for idea in self.disabled:
            if idea not in known and None not in ideas:  # else a rule works its idea out
                near = get_close_matches(show(idea), known, n=1)
                hint = f"did you mean {near[0]}?" if near else f"there are {', '.join(known)}"
                self.note(f"there is no idea {show(idea)} to disable; {hint}")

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
        self.deadline = deadline

    def ranking(self, also: chess.Move | None = None) -> list[Candidate]:
        """Return the suggested moves in the master's order, and `also` even if none suggests it."""
        reasons = self._opinions(self.board, self.position, None, self.deadline)
        moves = {move.uci(): move for move in (*reasons, also) if move}
        cautions = self._opinions(
            self.board, self.position, list(moves.values()), self.deadline, cautions=True
        )
        candidates: list[Term] = [
            compound("candidate", name, amounts(reasons, move), amounts(cautions, move))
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
                    ranking.append(
                        Candidate(move, merit, reasons.get(move, ()), cautions.get(move, ()))
                    )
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
        return self._opinions(board, position, [move], deadline).get(move, ())

    def _opinions(
        self,
        board: chess.Board,
        position: Term,
        moves: list[chess.Move] | None,
        deadline: float,
        *,
        cautions: bool = False,
    ) -> dict[chess.Move, tuple[Opinion, ...]]:
        """Return the weightiest opinion of each idea on each move."""
        legal = {move.uci(): move for move in board.legal_moves}
        opinions = [
            opinion
            for rule in list(self.rules)
            if rule.is_caution == cautions
            for opinion in self._run(rule, position, moves, legal, deadline)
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
        moves: list[chess.Move] | None,
        legal: dict[str, chess.Move],
        deadline: float,
    ) -> list[Opinion]:
        """Give a user's rule half the time that is left, so that a loop cannot starve the rest."""
        limits = LIMITS
        if rule.source not in self.rulebook.trusted:
            limits = replace(LIMITS, seconds=max((deadline - monotonic()) / 2, LEAST_RULE_SECONDS))
        try:
            answers = rule.answers(self.rulebook.engine, position, moves, limits)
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
    return LOOPS if isinstance(error, LimitError) else str(error).partition("\n")[0]
