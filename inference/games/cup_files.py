"""Cups as a file of facts. It is read as data: nothing in it is run."""

import re
import shlex
from collections.abc import Iterator

from inference.games.cups import Cups
from inference.games.game import Game, TooLarge
from inference.games.rules import GameError, ground_key
from kb.diagnostics import Diagnostic, SourceError
from kb.reader import Sentence, Syntax, diagnose, read_sentences
from kb.sources import Source
from kb.terms import Compound, Term
from kb.writer import write_canonical

FORMAT = 1
MOST_FAULTS = 10  # that are reported
HEADING = """\
% What a cup learner has learned: cup(State, Actions) has the moves that it still plays in State.
% A state with no cup has all of its moves.
"""


def cups_text(cups: Cups) -> str:
    facts: list[Term] = [
        Compound("cups_format", (FORMAT,)),
        Compound("cups_game", _identity(cups.game)),
        Compound("cups_trained", (cups.games,)),
    ]
    for position, cup in cups.kept.items():
        facts.append(Compound("cup", (position.state, [position.actions[move] for move in cup])))
    lines = "".join(f"{write_canonical(fact)}.\n" for fact in facts)
    return f"{HEADING}\n:- dynamic cup/2.\n\n{lines}"


def format_of(text: str) -> int | None:
    """Return the format that a text of cups states, or None if it states none."""
    mark = re.search(r"\bcups_format\(\s*(\d{1,9})\s*\)", text)
    return int(mark[1]) if mark else None


def read_cups(game: Game, source: Source) -> Cups:
    """Return the cups in a file, having checked each against the game."""
    sentences = list(read_sentences(source, Syntax()))
    facts = [each for each in sentences if isinstance(each, Sentence)]
    faults = [each for each in sentences if isinstance(each, Diagnostic)]
    if not any(getattr(each.term, "functor", "") == "cups_format" for each in facts):
        raise GameError(
            f"{source.label} is not a file of cups: it has no cups_format/1 fact\n"
            "`hornbook game learn --save FILE` writes one"
        )
    cups = Cups(game)
    for sentence in facts:
        if problem := _heading_fault(game, sentence.term):
            raise SourceError([diagnose(source, sentence, None, problem)])
    for sentence in facts:
        if len(faults) < MOST_FAULTS and (problem := _take(cups, sentence.term)):
            faults.append(diagnose(source, sentence, None, problem))
    if faults:
        raise SourceError(sorted(faults, key=lambda each: each.place.line)[:MOST_FAULTS])
    return cups


def _identity(game: Game) -> tuple[Term, Term]:
    settings = sorted(game.settings.items())
    return game.initial.state, [Compound("setting", each) for each in settings]


def _heading_fault(game: Game, fact: Term) -> str | None:
    """Say what makes the rest of the file not worth reading."""
    written = game.rules.written
    match fact:
        case Compound("cups_format", (version,)) if version != FORMAT:
            return f"these cups are in format {written(version)}, and this Hornbook reads {FORMAT}"
        case Compound("cups_game", (start, list(settings))):
            if changes := " ".join(_changes(game, settings)):
                return f"these cups were learned with other settings: {changes}"
            if ground_key(start) != ground_key(game.initial.state):
                return f"these cups are for another game, which starts at {written(start)}"
    return None


def _changes(game: Game, settings: list[Term]) -> Iterator[str]:
    for setting in settings:
        match setting:
            case Compound("setting", (str(name), value)) if game.settings.get(name, value) != value:
                yield f"--set {shlex.quote(f'{name}={write_canonical(value)}')}"


def _take(cups: Cups, fact: Term) -> str | None:
    """Add what a fact says to the cups, or say what is wrong with it."""
    match fact:
        case Compound("cups_format", (_,)) | Compound("cups_game", (_, _)):
            return None
        case Compound(":-", (Compound("dynamic", _),)):
            return None
        case Compound("cups_trained", (int(games),)) if games >= 0:
            cups.games = games
            return None
        case Compound("cup", (state, list(actions))):
            try:
                return _take_cup(cups, state, actions)
            except TooLarge:
                raise
            except GameError as error:
                return f"this cup does not fit the game: {str(error).splitlines()[0]}"
    return "a file of cups holds facts such as cup(State, [Action, ...]), and this is not one"


def _take_cup(cups: Cups, state: Term, actions: list[Term]) -> str | None:
    game = cups.game
    position = game.position(state)
    if position.is_over:
        return "the game is over in this state, so it has no cup"
    if not actions:
        return "this cup is empty; give it a move, or delete it to put all of them back"
    legal = {ground_key(action): move for move, action in enumerate(game.actions(position))}
    for action in actions:
        if ground_key(action) not in legal:
            return f"{game.rules.written(action)} is not a move in this state"
    cup = sorted({legal[ground_key(action)] for action in actions})
    if cups.kept.setdefault(position, cup) != cup:
        return "this state already has a cup, with other moves"
    return None
