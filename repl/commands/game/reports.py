"""What a learner's training came to, as text, JSON or CSV."""

from inference.games.game import Position
from inference.games.training import Stretch, Trainer
from kb.english import counted
from kb.formats.values import csv_cell, csv_line, to_json
from kb.terms import Term
from repl.rows import json_line

BAR_CHARACTERS = 30
SHOWN_CUPS = 40
WIDEST_STATE = 48  # characters to which the cups are lined up
AGAINST = {"perfect": "a perfect player", "random": "a random player", "learner": "a learner"}


def text(trainer: Trainer, seed: int, shows_all: bool) -> str:
    cups, written = trainer.cups, trainer.game.rules.written
    lines = [f"{counted(trainer.games, 'game')} against {AGAINST[trainer.opponent]}, seed {seed}."]
    for seat in trainer.seats:
        lines += ["", f"As {written(seat)}:", f"{'games':>13}    won  drawn   lost"]
        lines += [_bar(each) for each in trainer.curve if each.seat is seat]
    lines.append("")
    if trainer.drills or trainer.is_settled:
        settled = " No cup with a choice can lead to a loss now." * trainer.is_settled
        lines.append(f"Then {counted(trainer.drills, 'drill')} from other states.{settled}")
    thrown = counted(cups.thrown_out(), "move")
    lines.append(f"{counted(len(cups.kept), 'cup')}, with {thrown} thrown out:")
    shown = list(cups.kept)[: None if shows_all else SHOWN_CUPS]
    states = [written(position.state) for position in shown]
    width = min(max(map(len, states), default=0), WIDEST_STATE)
    for position, state in zip(shown, states, strict=True):
        kept, out = _contents(trainer, position)
        gone = f"  ({len(out):,} out)" if out else ""
        lines.append(f"  {state:{width}}  {', '.join(map(written, kept))}{gone}")
    if len(shown) < len(cups.kept):
        lines.append(f"  and {len(cups.kept) - len(shown):,} more, which --all shows")
    return "\n".join(lines)


def data(trainer: Trainer, seed: int) -> str:
    cups = []
    for position in trainer.cups.kept:
        kept, out = _contents(trainer, position)
        cup = {"state": position.state, "player": position.player, "actions": kept, "out": out}
        cups.append({name: to_json(value) for name, value in cup.items()})
    curve = [{"seat": to_json(each.seat), **_counts(each)} for each in trainer.curve]
    run = {"games": trainer.games, "drills": trainer.drills, "settled": trainer.is_settled}
    return json_line(
        run | {"opponent": trainer.opponent, "seed": seed, "curve": curve, "cups": cups}
    )


def table(trainer: Trainer) -> str:
    line, show = csv_line(","), trainer.game.engine.show
    rows = [
        [csv_cell(each.seat, show), *map(str, _counts(each).values())] for each in trainer.curve
    ]
    return "".join(map(line, [["seat", *_counts(trainer.curve[0])], *rows]))


def _counts(stretch: Stretch) -> dict[str, int]:
    wins, draws, losses = stretch.wins, stretch.draws, stretch.losses
    return {"games": stretch.last, "wins": wins, "draws": draws, "losses": losses}


def _contents(trainer: Trainer, position: Position) -> tuple[list[Term], list[Term]]:
    cup = set(trainer.cups.kept[position])
    kept = [action for move, action in enumerate(position.actions) if move in cup]
    return kept, [action for move, action in enumerate(position.actions) if move not in cup]


def _bar(stretch: Stretch) -> str:
    """Wins are `#`, draws `=` and losses `.`."""
    won = round(BAR_CHARACTERS * stretch.wins / stretch.games)
    held = round(BAR_CHARACTERS * (stretch.wins + stretch.draws) / stretch.games)
    bar = ("#" * won).ljust(held, "=").ljust(BAR_CHARACTERS, ".")
    games = f"{stretch.last - stretch.games + 1}-{stretch.last}"
    return f"{games:>13} {stretch.wins:6} {stretch.draws:6} {stretch.losses:6}  {bar}"
