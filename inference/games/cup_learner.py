"""The cup learner's memory, and the file of facts that keeps it.

The learner draws its move at random from the cup of a state, and throws one move out after each
loss. A file of cups is read as data: nothing in it is run.
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from inference.games.definition import GameError, GameLimitError, ground_key
from inference.games.state_space import Position, StateSpace
from kb.diagnostics import Diagnostic, SourceError
from kb.errors import HornbookError, UsageError
from kb.reader import Sentence, Syntax, diagnose, read_sentences
from kb.sources import DATA_FORMATS, Source, open_source
from kb.support.atomic_files import exclusively, is_same_file, write_atomically
from kb.support.decoding import decode
from kb.terms import Compound, Term
from kb.writer import write_canonical

FORMAT = 1
MOST_FAULTS = 10  # that are reported
HEADING = """\
% What a cup learner has learned: cup(State, Actions) has the moves that it still plays in State.
% A state with no cup has all of its moves.
"""
SNIFFED_BYTES = 1 << 16  # of a file, to tell whether it has cups

PathName = str | os.PathLike[str]


class Cups:
    """The cup learner's memory: for each state, a cup of the moves that it has `kept`.

    A state with no cup still has all its moves.
    """

    def __init__(self, space: StateSpace) -> None:
        self.space = space
        self.kept: dict[Position, list[int]] = {}
        self.games = 0  # that it has been trained for

    def cup(self, position: Position) -> list[int]:
        if position not in self.kept:
            self.kept[position] = list(range(len(self.space.actions(position))))
        return self.kept[position]

    def draw(self, position: Position, random: Random) -> int:
        return random.choice(self.cup(position))

    def punish(self, moves: Sequence[tuple[Position, int]]) -> tuple[Position, int] | None:
        """Throw out the latest move whose cup holds more than one, and return it."""
        for position, move in reversed(moves):
            cup = self.cup(position)
            if len(cup) > 1 and move in cup:
                cup.remove(move)
                return position, move
        return None

    def merge(self, other: "Cups", shared_games: int) -> None:
        """Throw out the moves that another learner has thrown out, unless that empties a cup."""
        for position, theirs in other.kept.items():
            cup = self.cup(position)
            cup[:] = [move for move in cup if move in theirs] or cup
        self.games += max(0, other.games - shared_games)


def cups_text(cups: Cups) -> str:
    """Return the cups as a rule file."""
    facts: list[Term] = [
        Compound("cups_format", (FORMAT,)),
        Compound("cups_game", _identity(cups.space)),
        Compound("cups_trained", (cups.games,)),
    ]
    for position, cup in cups.kept.items():
        facts.append(Compound("cup", (position.state, [position.actions[move] for move in cup])))
    lines = "".join(f"{write_canonical(fact)}.\n" for fact in facts)
    return f"{HEADING}\n:- dynamic cup/2.\n\n{lines}"


class OtherCups(UsageError):
    """The file to save to holds cups that this run does not go on from."""


def check_save_path(path: PathName, resumed: PathName | None) -> None:
    """Refuse to write over any file but the one whose cups a run goes on from."""
    path = os.fspath(path)
    if not path or "\0" in path or os.path.isdir(path):
        raise HornbookError(f"cannot save to {path!r}: it is not the name of a file")
    if os.path.splitext(path)[1].lower() in DATA_FORMATS:
        raise HornbookError(f"cannot save to {path}: cups are facts, not a table; end it in .pl")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise HornbookError(f"cannot save to {path}: there is no folder {folder}")
    if not os.path.isfile(path):
        return
    with open(path, "rb") as file:
        start = decode(file.read(SNIFFED_BYTES))
    mark = re.search(r"\bcups_format\(\s*(\d{1,9})\s*\)", start)
    version = int(mark[1]) if mark else None
    if start.strip() and version != FORMAT:
        cause = f"its cups are in format {version}" if version else "it is not a file of cups"
        raise HornbookError(f"will not write over {path}: {cause}")
    if version and not (resumed and is_same_file(path, resumed)):
        raise OtherCups(
            f"will not write over {path}: it has cups; go on from them by giving it "
            "as the `cups` option too, or save under another name"
        )


def save_cups(cups: Cups, path: PathName, shared_games: int) -> None:
    """Write the cups, merged with whatever another learner has saved in the file meanwhile.

    `shared_games` are those that both learners began with.
    """
    with exclusively(Path(path)):
        if os.path.isfile(path) and (source := open_source(path)).text.strip():
            cups.merge(read_cups(cups.space, source), shared_games)
        write_atomically(path, cups_text(cups))


def read_cups(space: StateSpace, source: Source) -> Cups:
    """Return the cups in a file, having checked each against the game."""
    sentences = list(read_sentences(source, Syntax()))
    facts = [each for each in sentences if isinstance(each, Sentence)]
    faults = [each for each in sentences if isinstance(each, Diagnostic)]
    if not any(getattr(each.term, "functor", "") == "cups_format" for each in facts):
        raise GameError(
            f"{source.label} is not a file of cups: it has no cups_format/1 fact\n"
            "learning writes one, if it is given the `save` option"
        )
    cups = Cups(space)
    for sentence in facts:
        if changes := ", ".join(_differing_settings(space, sentence.term)):
            raise UsageError(f"{source.label} was learned with other settings: {changes}")
        if problem := _heading_fault(space, sentence.term):
            raise SourceError([diagnose(source, sentence, None, problem)])
    for sentence in facts:
        if len(faults) < MOST_FAULTS and (problem := _add_fact(cups, sentence.term)):
            faults.append(diagnose(source, sentence, None, problem))
    if faults:
        raise SourceError(sorted(faults, key=lambda each: each.place.line)[:MOST_FAULTS])
    return cups


def _identity(space: StateSpace) -> tuple[Term, Term]:
    settings = sorted(space.settings.items())
    return space.initial.state, [Compound("setting", each) for each in settings]


def _heading_fault(space: StateSpace, fact: Term) -> str | None:
    """Say what makes the rest of the file not worth reading."""
    show = space.rules.show
    match fact:
        case Compound("cups_format", (version,)) if version != FORMAT:
            return f"these cups are in format {show(version)}, and this Hornbook reads {FORMAT}"
        case Compound("cups_game", (start, list())):
            if ground_key(start) != ground_key(space.initial.state):
                return f"these cups are for another game, which starts at {show(start)}"
    return None


def _differing_settings(space: StateSpace, fact: Term) -> Iterator[str]:
    """Yield as `name=value` each setting of a cups_game/2 fact that the game has otherwise."""
    match fact:
        case Compound("cups_game", (_, list(settings))):
            for setting in settings:
                match setting:
                    case Compound("setting", (str(name), value)) if (
                        space.settings.get(name, value) != value
                    ):
                        yield f"{name}={write_canonical(value)}"


def _add_fact(cups: Cups, fact: Term) -> str | None:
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
                return _add_cup(cups, state, actions)
            except GameLimitError:
                raise
            except GameError as error:
                return f"this cup does not fit the game: {str(error).splitlines()[0]}"
    return "a file of cups holds facts such as cup(State, [Action, ...]), and this is not one"


def _add_cup(cups: Cups, state: Term, actions: list[Term]) -> str | None:
    space = cups.space
    position = space.position(state)
    if position.is_over:
        return "the game is over in this state, so it has no cup"
    if not actions:
        return "this cup is empty; give it a move, or delete it to put all of them back"
    legal = {ground_key(action): move for move, action in enumerate(space.actions(position))}
    for action in actions:
        if ground_key(action) not in legal:
            return f"{space.rules.show(action)} is not a move in this state"
    cup = sorted({legal[ground_key(action)] for action in actions})
    if cups.kept.setdefault(position, cup) != cup:
        return "this state already has a cup, with other moves"
    return None
