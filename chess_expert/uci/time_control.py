"""Time management: how long to search for one move, given the clock."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from chess_expert.search.scores import Line
from chess_expert.uci.commands import Go

# These were set by reasoning about a game's length, not tuned by matches.
HORIZON = 22  # moves over which the clock is spread, unless a new period starts sooner
INCREMENT_SHARE = 0.8  # of the increment, spent on top of that
RESERVED_OVERHEADS = 6  # kept on the clock, so that one stall of the machine loses nothing
MOST_RESERVED = 0.75  # of a short clock
SOFT_SHARE = 0.8  # of a move's due: a depth that starts later would end well beyond it
HARD_FACTOR = 4  # times a move's due, at most
MOST_OF_CLOCK = 0.4  # for one move
MOST_OF_PERIOD = 0.9  # for the last move before the clock is refilled

RECENT_DEPTHS = 4  # over which the search's steadiness is judged
STEADY_FACTOR = 0.85
UNFOCUSED_FACTOR, FOCUS_FACTOR = 1.9, 1.3
CHANGE_FACTOR = 0.2  # added for each recent change of the best move
FALL_CENTIPAWNS = 100  # a fall of the score by this much or more doubles the time

MOST_REASON_SECONDS = 0.5
UNTIMED_REASON_SECONDS = 5.0  # when only depth or nodes limit the search
LEAST_REASON_SECONDS = 0.015  # with less, the rules are not asked
REASON_SHARE_OF_CLOCK = 0.01
LEAST_REASON_CLOCK = 8  # seconds; with fewer, the rules would take a large share of each move
REASON_SHARE_OF_MOVETIME = 0.2
MOST_REASON_SECONDS_OF_MOVETIME = 0.1  # since they come out of the search, needed or not


@dataclass(frozen=True)
class TimeLimits:
    """Seconds for a move: no depth starts after `soft`, and the search is cut off at `hard`.

    The rules then have `reason` more.
    """

    soft: float = math.inf
    hard: float = math.inf
    reason: float = 0.0


def time_limits(go: Go, overhead: float, *, explain: bool) -> TimeLimits:
    """Share out the time. `overhead` is what a move may lose on its way to the other clock."""
    soft = hard = math.inf
    reason = MOST_REASON_SECONDS if explain else 0.0
    if go.infinite:
        return TimeLimits(reason=reason)
    if go.clock is None and go.seconds is None:
        return TimeLimits(reason=UNTIMED_REASON_SECONDS if explain else 0.0)
    if go.clock is not None:
        reserve = min(MOST_RESERVED * go.clock, RESERVED_OVERHEADS * overhead)
        usable = max(go.clock - overhead - reserve, 0.0)
        moves = min(go.moves_to_go or HORIZON, HORIZON)
        due = usable / moves + INCREMENT_SHARE * go.increment
        hard = min(HARD_FACTOR * due, usable * max(MOST_OF_CLOCK, MOST_OF_PERIOD / moves))
        soft = SOFT_SHARE * min(due, hard)
        reason = min(reason, REASON_SHARE_OF_CLOCK * usable if usable >= LEAST_REASON_CLOCK else 0)
    if go.seconds is not None:
        reason = min(reason, REASON_SHARE_OF_MOVETIME * go.seconds, MOST_REASON_SECONDS_OF_MOVETIME)
    if reason < LEAST_REASON_SECONDS:
        reason = 0.0
    if go.seconds is not None:
        hard = min(hard, max(go.seconds - overhead, go.seconds / 2) - reason)
    return TimeLimits(soft, hard, reason)


def instability(best_lines: Sequence[Line], focus: float) -> float:
    """Return the factor on the soft limit, given the best line of each depth so far.

    The smaller the best move's share of the nodes, its `focus`, the closer its rivals are.
    """
    recent = best_lines[-RECENT_DEPTHS:]
    changes = sum(old.moves[0] != new.moves[0] for old, new in pairwise(recent))
    fall = min(max(recent[0].value - recent[-1].value, 0), FALL_CENTIPAWNS)
    doubt = UNFOCUSED_FACTOR - FOCUS_FACTOR * focus
    return (STEADY_FACTOR + CHANGE_FACTOR * changes) * (1 + fall / FALL_CENTIPAWNS) * doubt
