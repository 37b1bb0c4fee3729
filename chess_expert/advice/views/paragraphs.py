"""Arrange advice into the sections that every view gives, and write them as text."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from textwrap import indent
from typing import Literal

import chess

from chess_expert.advice.line_wording import joined_with_and
from chess_expert.advice.move_wording import describe_worth
from chess_expert.advice.results import Agent, Assessment, Best, Opening, Remark, Suggestion
from chess_expert.notation.diagram import diagram
from chess_expert.notation.fen import side_name
from chess_expert.search.endings.outcomes import Outcome
from chess_expert.search.evaluation.breakdown import EvaluationTerm
from chess_expert.search.scores import Score, forces_mate
from inference import Proof

ALTERNATIVES_SHOWN = 3
TERMS_SHOWN = 5
LABELS: dict[tuple[Outcome | None, Outcome | None], str] = {  # by the position's and the move's
    ("win", "draw"): "Only drawing",
    ("win", "loss"): "Losing",
    ("draw", "draw"): "Also drawing",
    ("draw", "loss"): "Losing",
    ("loss", "loss"): "Also losing",
}

CITATION_COLUMN = 61  # characters before a reason's idea and source


@dataclass(frozen=True)
class Critique:
    """Why a player's move falls short: the `reply` to it, and the move to play `instead`."""

    move: Suggestion
    reply: chess.Move | None
    instead: Best | None
    remarks: tuple[Remark, ...]

    def __str__(self) -> str:
        return " ".join(text for text, _ in self.remarks)


def critique(advice: Assessment, *, is_played: bool = False) -> Critique:
    """Judge the move that `advice` was asked about, which perhaps `is_played` already.

    The words make sense without the advice.
    """
    asked, best = advice.asked, advice.best
    if asked is None or best is None:
        raise ValueError("the advice was asked about no move")
    remarks, difference = asked.remarks(most=2), asked.difference
    if asked.move == best.move or not (difference or asked.verdict == "refuted"):
        return Critique(asked, None, None, remarks)
    opening = f"Better was {best.san}." if is_played else f"Play {best.san} instead."
    better = difference.better_remarks(opening) if difference else [(opening, None)]
    reply = asked.line[1] if difference and difference.reply and asked.line[1:] else None
    return Critique(asked, reply, best, (*remarks, *better))


@dataclass(frozen=True)
class Section:
    """A heading and its sentences. `kind` chooses its style on a page."""

    kind: Literal["best", "threat", "asked", "alternative", "refuted", "other"]
    heading: str
    remarks: tuple[Remark, ...] = ()
    line: tuple[chess.Move, ...] = ()  # of an alternative, for a page to play through


def sections(advice: Assessment) -> Iterator[Section]:
    best, asked, side = advice.best, advice.asked, chess.Board(advice.fen).turn
    if best is None:
        yield Section("best", advice.summary())
        return
    yield Section("best", f"Play {best.san}.", advice.best_remarks())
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
        yield opening_section(advice.opening, best.text)
    if structure := advice.structure:
        plans = tuple((plan, None) for plan in structure.plans)
        yield Section("other", f"Structure: {structure.text}", plans)
    if advice.agents is not None:
        yield Section("other", "What each piece wants:", tuple(agent_remarks(advice.agents)))
    if advice.terms is not None:
        yield evaluation_section(advice.terms, side)
    if advice.search.verifier:
        yield Section("other", f"Verified by {advice.search.verifier}.")


def alternatives(advice: Assessment) -> Iterator[Section]:
    """Give the sound moves and the tempting ones a paragraph each, and the rest their names."""
    told = [each.move for each in (advice.best, advice.asked) if each]
    only_mates = advice.best is not None and forces_mate(advice.best.score)
    exposed: set[str] = set()  # ideas that have been shown to fail
    shown, rest, outranks_best = 0, [], True
    for other in advice.suggestions:
        outranks_best = outranks_best and other.move != told[0]
        if other.move in told or (only_mates and other.outcome not in ("win", "draw")):
            continue
        idea, is_refuted = other.reasons[0].idea, other.verdict == "refuted"
        is_tempting = idea not in exposed if is_tactical(other) else outranks_best and not exposed
        if advice.outcome in ("draw", "loss") and other.outcome == advice.outcome:
            rest.append(other)
        elif shown < ALTERNATIVES_SHOWN and (is_tempting or not is_refuted):
            shown += 1
            if is_refuted:
                exposed.add(idea)
                yield Section("refuted", f"Not {other.san}.", other.remarks(most=1), other.line)
            else:
                yield Section("alternative", f"Or {other.san}.", other.remarks(most=1), other.line)
        elif is_refuted:
            rest.append(other)
    if shown < ALTERNATIVES_SHOWN:
        groups: dict[str, list[str]] = {}
        for other in rest:
            label = LABELS.get((advice.outcome, other.outcome), "Much weaker")
            groups.setdefault(label, []).append(other.san)
        for label, names in groups.items():
            yield Section("other", f"{label}: {joined_with_and(names)}.")


def is_tactical(suggestion: Suggestion) -> bool:
    return suggestion.reasons[0].holds is not None


def opening_section(opening: Opening, told: str) -> Section:
    """Name the opening, and give the plans that have not been `told`."""
    code = f" ({opening.eco})" if opening.eco else ""
    plans = ((plan, None) for plan in opening.plans if plan not in told)
    return Section("other", f"Opening: {opening.name}{code}.", tuple(plans))


def agent_remarks(agents: tuple[Agent, ...]) -> Iterator[Remark]:
    idle = []
    for agent in agents:
        name, bid = f"{agent.piece} on {agent.square}", agent.wants
        if bid is None or bid.gain <= 0:
            idle.append(f"the {name}")
            continue
        parts = ", ".join(f"{aim} {amount}" for aim, amount in bid.parts().items() if amount)
        yield f"{name.capitalize()}: {bid.san}, for {bid.gain} ({parts}).", bid.reason
    if idle:
        yield f"Nothing to gain for {joined_with_and(idle)}.", None


def evaluation_section(parts: tuple[EvaluationTerm, ...], side: chess.Color) -> Section:
    """Return the evaluation with its largest terms, in pawns."""
    total = Score(sum(term.centipawns for term in parts))
    shown = list(parts[:TERMS_SHOWN])
    if rest := sum(term.centipawns for term in parts[TERMS_SHOWN:]):
        shown.append(EvaluationTerm("the rest", rest))
    heading = f"As it stands, before any tactics: {total} for {side_name(side)}."
    rows = ((f"{Score(term.centipawns)!s:>6}  {term.name}", None) for term in shown)
    return Section("other", heading, tuple(rows))


def captions(advice: Assessment) -> list[str]:
    """Return what stands beside the board."""
    if advice.best is None:
        return []
    side, best = side_name(chess.Board(advice.fen).turn), advice.best
    worth = (
        [f"{best.san}: {describe_worth(best.score, best.outcome)} for {side}"] if best.score else []
    )
    return [f"{side} to move", *worth]


def as_text(advice: Assessment, *, colour: bool = False, board: bool = True) -> str:
    """Write advice as paragraphs and a board. Proofs are shown, but not of the alternatives."""
    parts, proved = [], set[Proof]()
    for section in sections(advice):
        is_main = section.kind in ("best", "threat", "asked")
        proofs = {idea.proof for _, idea in section.remarks if is_main and idea and idea.proof}
        parts.append(paragraph(section.heading, section.remarks, proofs - proved))
        proved |= proofs
    if board and advice.best:
        move, beside = advice.best.move, captions(advice)
        parts.append(diagram(chess.Board(advice.fen), move=move, captions=beside, colour=colour))
    return "\n\n".join(parts)


def paragraph(heading: str, remarks: Iterable[Remark], proofs: Collection[Proof] = ()) -> str:
    """Write a heading and its remarks, each with its rule's name and any of `proofs`."""
    lines = [heading]
    for text, idea in remarks:
        citation = ", ".join(filter(None, (idea.idea, idea.source))) if idea else ""
        lines.append(f"{f'  {text}  ':<{CITATION_COLUMN}}{citation}".rstrip())
        if idea and idea.proof in proofs:
            _root, _, conditions = str(idea.proof).partition("\n")  # the remark stands for it
            lines += [indent(conditions, "  ")] if conditions else []
    return "\n".join(lines)
