"""What is worth saying of a piece of advice, in the order in which every view says it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import chess

from chess_expert.advice import Advice, Agent, Opening
from chess_expert.criticism import critique
from chess_expert.reading.fen import side_name
from chess_expert.search import Term
from chess_expert.suggestion import Remark, Score, Suggestion, forces_mate
from chess_expert.wording import listed

ALTERNATIVES_SHOWN = 3
TERMS_SHOWN = 5


@dataclass(frozen=True)
class Section:
    kind: Literal["best", "threat", "asked", "alternative", "refuted", "other"]
    heading: str
    remarks: tuple[Remark, ...] = ()


def sections(advice: Advice) -> Iterator[Section]:
    best, asked, side = advice.best, advice.asked, chess.Board(advice.fen).turn
    if best is None:
        yield Section("best", advice.summary())
        return
    yield Section("best", f"Play {best.san}.", advice.case_for_best())
    # Beside a forced mate, threats and lesser moves do not matter.
    if (threat := advice.threat) and not forces_mate(best.score):
        heading = f"{side_name(not side)} threatens {threat.san}."
        yield Section("threat", heading, ((threat.reason.text, threat.reason),))
    if asked and asked.move == best.move:
        yield Section("asked", f"What about {asked.san}? That is the move to play.")
    elif asked:
        yield Section("asked", f"What about {asked.san}?", critique(advice).remarks)
    yield from alternatives(advice)
    if advice.opening:
        yield theory(advice.opening, best.text)
    if advice.agents is not None:
        yield Section("other", "What each piece wants:", tuple(wishes(advice.agents)))
    if advice.terms is not None:
        yield balance(advice.terms, side)


def alternatives(advice: Advice) -> Iterator[Section]:
    """Give the sound moves and the tempting ones a paragraph each, and the rest their names."""
    told = [each.move for each in (advice.best, advice.asked) if each]
    only_mates = advice.best is not None and forces_mate(advice.best.score)
    exposed: set[str] = set()  # ideas that have been shown to fail
    shown, weaker, outranks_best = 0, [], True
    for other in advice.suggestions:
        outranks_best = outranks_best and other.move != told[0]
        if other.move in told or (only_mates and not forces_mate(other.score)):
            continue
        idea, is_refuted = other.reasons[0].idea, other.verdict == "refuted"
        is_tempting = idea not in exposed if is_tactical(other) else outranks_best and not exposed
        if shown < ALTERNATIVES_SHOWN and (is_tempting or not is_refuted):
            shown += 1
            if is_refuted:
                exposed.add(idea)
                yield Section("refuted", f"Not {other.san}.", other.remarks(most=1))
            else:
                yield Section("alternative", f"Or {other.san}.", other.remarks(most=1))
        elif is_refuted:
            weaker.append(other.san)
    if weaker and shown < ALTERNATIVES_SHOWN:
        yield Section("other", f"Much weaker: {listed(weaker)}.")


def is_tactical(suggestion: Suggestion) -> bool:
    return suggestion.reasons[0].holds is not None


def theory(opening: Opening, told: str) -> Section:
    """Name the opening, and give the plans that have not been `told`."""
    code = f" ({opening.eco})" if opening.eco else ""
    plans = ((plan, None) for plan in opening.plans if plan not in told)
    return Section("other", f"Opening: {opening.name}{code}.", tuple(plans))


def wishes(agents: tuple[Agent, ...]) -> Iterator[Remark]:
    idle = []
    for agent in agents:
        name, bid = f"{agent.piece} on {agent.square}", agent.wants
        if bid is None or bid.gain <= 0:
            idle.append(f"the {name}")
            continue
        parts = ", ".join(f"{aim} {amount}" for aim, amount in bid.parts().items() if amount)
        yield f"{name.capitalize()}: {bid.san}, for {bid.gain} ({parts}).", bid.reason
    if idle:
        yield f"Nothing to gain for {listed(idle)}.", None


def balance(parts: tuple[Term, ...], side: chess.Color) -> Section:
    """Return the evaluation with its largest terms, in pawns."""
    total = Score(sum(term.centipawns for term in parts))
    shown = list(parts[:TERMS_SHOWN])
    if rest := sum(term.centipawns for term in parts[TERMS_SHOWN:]):
        shown.append(Term("the rest", rest))
    heading = f"As it stands, before any tactics: {total} for {side_name(side)}."
    rows = ((f"{Score(term.centipawns)!s:>6}  {term.name}", None) for term in shown)
    return Section("other", heading, tuple(rows))


def captions(advice: Advice) -> list[str]:
    """Return what stands beside the board."""
    if advice.best is None:
        return []
    side, score = side_name(chess.Board(advice.fen).turn), advice.best.score
    return [f"{side} to move", *([f"{advice.best.san}: {score}"] if score else [])]
