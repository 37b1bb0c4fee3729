"""Suggest moves: run every rule on a position, and let `master.pl` rank what they put forward."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from time import monotonic

import chess

from chess_expert import advice
from chess_expert.advice.chess_rule import LOOPS, OPINION, SLOWNESS, ChessRule, Opinion
from chess_expert.advice.move_wording import reason_from
from chess_expert.advice.results import Agent, Bid
from chess_expert.advice.rulebook import LIMITS, MODULE, Rulebook
from chess_expert.errors import RuleError
from inference import Halt, LimitError, Limits, Proof
from kb.errors import HornbookError
from kb.terms import Compound, Term, compound
from kb.writer import show

LEAST_RULE_SECONDS = 0.04 * SLOWNESS  # what a user's rule is allowed until the deadline
OVERTIME_SECONDS = 0.004 * SLOWNESS  # and after it
ALL_OPINIONS = f"""findall([_Number, _Answer],
    (member(_Number, Numbers), '{OPINION}'(_Number, Position, Moves, _Answer)), Rows)"""

Opinions = dict[chess.Move, tuple[Opinion, ...]]

AGENT_REPORTS = (
    "findall(agent(Piece, Value, Gains), agent_report(Position, Piece, Value, Gains), All)"
)


@dataclass(frozen=True)
class Candidate:
    """A move with the rules' opinions of it, strongest first, and the master's sum of them."""

    move: chess.Move
    merit: int
    reasons: tuple[Opinion, ...]
    cautions: tuple[Opinion, ...]


class RuleRun:
    """One run of the rules on a position. A rule that fails is not asked again during it."""

    def __init__(
        self, rulebook: Rulebook, board: chess.Board, deadline: float, why: bool = False
    ) -> None:
        self.rulebook = rulebook
        self.why = why
        self.proofs_end = math.inf  # when proofs must be done
        self._proofs: dict[object, Proof | None] = {}  # a reason that is told twice has one proof
        self.board = board
        self.rules = list(rulebook.rules)
        self.position = rulebook.reset_to(board)
        self.mode = str(rulebook.ask("mode(Position, Mode)", Position=self.position)["Mode"])
        self.deadline = deadline

    def ranking(self, also: chess.Move | None = None) -> list[Candidate]:
        """Return the suggested moves in the master's order, and `also` even if none suggests it."""
        reasons = self._opinions("suggest", self.board, self.position, None, self.deadline)
        moves = {move.uci(): move for move in (*reasons, also) if move}
        cautions = self._opinions(
            "caution", self.board, self.position, list(moves.values()), self.deadline
        )
        ranked = self.rulebook.ask(
            "remember(Facts), ranking(Position, Mode, Ranked)",
            Facts=[*opinion_facts(reasons), *opinion_facts(cautions)],
            Position=self.position,
            Mode=self.mode,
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
                    raise RuleError(f"ranking/3 must give Merit-Move pairs, not {show(pair)}")
        ranked_moves = {candidate.move for candidate in ranking}
        if also and also not in ranked_moves:
            warnings = cautions.get(also, ())
            merit = -sum(each.centipawns for each in warnings)
            ranking.append(Candidate(also, merit, reasons.get(also, ()), warnings))
        return ranking

    def add_cautions(self, moves: list[chess.Move]) -> None:
        """Let the master know what speaks against moves that it has not ranked."""
        cautions = self._opinions("caution", self.board, self.position, moves, self.deadline)
        self.rulebook.ask("remember(Facts)", Facts=[*opinion_facts(cautions)])

    def last_resort(self) -> chess.Move:
        answer = self.rulebook.ask("last_resort(Position, Move)", Position=self.position)
        return self.board.parse_uci(str(answer["Move"]))

    def opinions_on(
        self, hook: str, board: chess.Board, position: Term, move: chess.Move, deadline: float
    ) -> Sequence[Opinion]:
        """Return what the rules of a hook say of one move, in this position or a later one."""
        return self._opinions(hook, board, position, [move], deadline).get(move, ())

    def answer_for(
        self, rule: ChessRule, goal: str, bindings: dict[str, Term], deadline: float
    ) -> Term | None:
        """Return the first `Answer` to a bundled goal that may run `rule`, or check its claim."""
        limits = self._limits(rule, deadline)
        try:
            with self.rulebook.engine.query(goal, bindings, module=MODULE, limits=limits) as query:
                return next(query, {}).get("Answer")
        except (HornbookError, Halt) as error:
            self._skip(rule, error)
            return None

    def _limits(self, rule: ChessRule, deadline: float) -> Limits:
        """A user's rule gets half the time that is left, so that a loop cannot starve the rest."""
        if self.rulebook.is_known_to_end(rule):
            return LIMITS
        left = deadline - monotonic()
        least = LEAST_RULE_SECONDS if left > 0 else OVERTIME_SECONDS
        return replace(LIMITS, seconds=max(left / 2, least))

    def _skip(self, rule: ChessRule, error: BaseException) -> None:
        self.rules[:] = [each for each in self.rules if each is not rule]
        self.rulebook.note(f"{rule} was skipped: {failure_cause(error)}")

    def proof_of(self, opinion: Opinion) -> Proof | None:
        """Return an opinion's proof in a player's words, if proofs were asked for."""
        if not self.why:
            return None
        key = opinion.rule, opinion.position, opinion.move, opinion.idea, show(opinion.claim)
        if self._proofs.get(key) is None:
            timed = replace(opinion, deadline=min(opinion.deadline, self.proofs_end))
            self._proofs[key] = self.reworded(timed.proof())
        return self._proofs[key]

    def reworded(self, proof: Proof | None) -> Proof | None:
        if proof is None or not self.why:
            return None
        return advice.ProofRewriter(self.rulebook.perception, self.rulebook.findings).rewrite(proof)

    def _opinions(
        self,
        hook: str,
        board: chess.Board,
        position: Term,
        moves: list[chess.Move] | None,
        deadline: float,
    ) -> Opinions:
        """Return one opinion of each idea on each move: the user's, or else the strongest."""
        legal = {move.uci(): move for move in board.legal_moves}
        names = None if moves is None else [move.uci() for move in moves]
        rules = [rule for rule in self.rules if rule.hook == hook]
        known = self._answers_together(rules, position, names)
        opinions = [
            opinion
            for rule in rules
            for opinion in self._run(rule, position, names, legal, deadline, known.get(rule.number))
            if opinion.idea not in self.rulebook.disabled
        ]
        own = {(each.move, each.idea) for each in opinions if not each.rule.is_bundled}
        by_move: dict[chess.Move, dict[str, Opinion]] = {}
        for opinion in sorted(opinions, key=lambda opinion: -opinion.centipawns):
            if not (opinion.rule.is_bundled and (opinion.move, opinion.idea) in own):
                by_move.setdefault(opinion.move, {}).setdefault(opinion.idea, opinion)
        return {move: tuple(ideas.values()) for move, ideas in by_move.items()}

    def _answers_together(
        self, rules: list[ChessRule], position: Term, moves: list[str] | None
    ) -> dict[int, list[Term]]:
        """Ask all rules that are known to end in one query. If one throws, return nothing."""
        found: dict[int, list[Term]] = {
            x.number: [] for x in rules if self.rulebook.is_known_to_end(x)
        }
        chosen: Term = "any" if moves is None else [*moves]
        try:
            rows = self.rulebook.ask(
                ALL_OPINIONS, Numbers=[*found], Position=position, Moves=chosen
            )
        except HornbookError:
            return {}
        assert isinstance(rows["Rows"], list)
        for row in rows["Rows"]:
            match row:
                case [int(number), answer]:
                    found[number].append(answer)
        return found

    def _run(
        self,
        rule: ChessRule,
        position: Term,
        moves: list[str] | None,
        legal: dict[str, chess.Move],
        deadline: float,
        answers: list[Term] | None,
    ) -> list[Opinion]:
        """Return one rule's opinions, running it unless its `answers` are known already."""
        is_safe = self.rulebook.is_known_to_end(rule)
        replay_end = math.inf if is_safe else deadline + LEAST_RULE_SECONDS
        try:
            if answers is None:
                answers = rule.answers(position, moves, self._limits(rule, deadline))
        except (HornbookError, Halt) as error:
            self._skip(rule, error)
            return []
        opinions, faults = [], []
        for answer in answers:
            try:
                opinions.append(rule.opinion(answer, position, legal, replay_end))
            except RuleError as error:
                faults.append(error)
        if faults:
            self.rulebook.note(f"{rule} was skipped: {faults[0]}")
        return opinions


def opinion_facts(opinions: Opinions) -> Iterator[Term]:
    """Yield the opinions as the facts heard/5 and warned/4, which `master.pl` ranks."""
    for move, ideas in opinions.items():
        name = move.uci()
        for each in ideas:
            if each.rule.is_caution:
                yield compound("warned", each.position, name, each.idea, each.centipawns)
            else:
                yield compound("heard", each.position, name, each.idea, each.claim, each.centipawns)


def failure_cause(error: BaseException) -> str:
    if isinstance(error, Halt):
        return "it calls halt"
    return LOOPS if isinstance(error, LimitError) else str(error).partition("\n")[0]


def prepare_explanations(candidates: list[Candidate], run: RuleRun) -> dict[int, Proof | None]:
    """Find the sentences, and any proofs, before the search takes what time is left.

    Return the proofs by the identity of their opinions. Each move's strongest come first.
    """
    columns = zip_longest(*((*each.reasons, *each.cautions) for each in candidates))
    opinions = [opinion for column in columns for opinion in column if opinion]
    for opinion in opinions:
        opinion.template()
    if not run.why:
        return {}
    opinions.sort(key=lambda each: each.deadline)  # users' rules have one, which must not pass
    proofs = {id(each): run.proof_of(each) for each in opinions}
    if not all(proofs.values()) and run.proofs_end < math.inf:
        run.rulebook.note("there was not time for every proof; give more with the `time` option")
    return proofs


def piece_agents(run: RuleRun, ranking: list[Candidate]) -> tuple[Agent, ...]:
    """Return the pieces of the side to move. They, and their moves, are in the master's order."""
    board = run.board
    ranked = {candidate.move: candidate for candidate in ranking if candidate.reasons}
    places = {move: place for place, move in enumerate(ranked)}
    judged = {candidate.move for candidate in ranking}
    run.add_cautions([move for move in board.legal_moves if move not in judged])

    def order(bid: Bid) -> tuple[int, int]:
        return places.get(bid.move, len(places)), -bid.gain

    agents = []
    reports = run.rulebook.ask(AGENT_REPORTS, Position=run.position)["All"]
    for report in reports if isinstance(reports, list) else []:
        match report:
            case Compound(_, (Compound(_, (_, str(kind), str(square))), int(value), list(gains))):
                bids = sorted((read_bid(gain, board, ranked) for gain in gains), key=order)
                agents.append(Agent(kind, square, value, tuple(bids)))
    agents.sort(key=lambda agent: (not agent.moves, *map(order, agent.moves[:1])))
    return tuple(agents)


def read_bid(gain: Term, board: chess.Board, ranked: dict[chess.Move, Candidate]) -> Bid:
    match gain:
        case Compound("gain", (str(name), int(merit), int(a), int(b), int(c), int(exposes))):
            move = chess.Move.from_uci(name)
            reason = reason_from(ranked[move].reasons[0], board) if move in ranked else None
            return Bid(move, board.san(move), merit, a, b, c, exposes, reason)
    raise RuleError(f"an agent's gain must be gain/6, not {show(gain)}")
