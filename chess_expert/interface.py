"""What a Python program calls for chess advice."""

import os
from collections.abc import Iterable

import chess

from chess_expert.advice import Advice
from chess_expert.expert import Budget, advise_on
from chess_expert.knowledge import BUNDLED, Knowledge, Path
from chess_expert.reading import Setting, read_position, validated
from chess_expert.rulebook import Rulebook
from chess_expert.warming import rulebook_for, warmed

Position = Path | chess.Board


class Expert:
    """Loads the rules once, for any number of positions. Each thread needs its own."""

    def __init__(
        self,
        rules: Path | Iterable[Path] = (),
        *,
        openings: Path | None = None,
        book: Path | None = None,
        cases: Path | None = None,
        syzygy: Path | None = None,
    ) -> None:
        knowledge = Knowledge(_files(rules), openings, book, cases, syzygy)
        self._rulebook = warmed(Rulebook(knowledge))

    def advise(
        self,
        position: Position = chess.STARTING_FEN,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        search: bool = True,
        move: str | chess.Move | None = None,
        why: bool = False,
        agents: bool = False,
    ) -> Advice:
        """Advise on a FEN, an EPD line, moves, a PGN file or a python-chess board.

        The answer takes `time` seconds: one, unless `depth` or `nodes` limits the search instead.
        `move` is judged too, as `Advice.asked`. With `why`, each reason has its `proof`.
        With `agents`, `Advice.agents` tells what each piece wants.
        """
        budget = Budget(time, depth, nodes, search)
        return _advised(self._rulebook, position, budget, move, why, agents)


def advise(
    position: Position = chess.STARTING_FEN,
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    search: bool = True,
    move: str | chess.Move | None = None,
    why: bool = False,
    agents: bool = False,
    rules: Path | Iterable[Path] = (),
    openings: Path | None = None,
    book: Path | None = None,
    cases: Path | None = None,
    syzygy: Path | None = None,
) -> Advice:
    """Return `Expert(rules).advise(position, ...)`. The bundled rules are loaded only once."""
    knowledge = Knowledge(_files(rules or ()), openings, book, cases, syzygy)
    # A user's files are read every time, since they may have changed.
    rulebook = rulebook_for(BUNDLED) if knowledge == BUNDLED else warmed(Rulebook(knowledge))
    return _advised(rulebook, position, Budget(time, depth, nodes, search), move, why, agents)


def _files(rules: Path | Iterable[Path]) -> tuple[Path, ...]:
    return (rules,) if isinstance(rules, str | os.PathLike) else tuple(rules)


def _advised(
    rulebook: Rulebook,
    position: Position,
    budget: Budget,
    move: str | chess.Move | None,
    why: bool,
    agents: bool,
) -> Advice:
    if isinstance(position, chess.Board):
        board, notes = validated(position)
        setting = Setting(board, notes=tuple(notes))
    else:
        setting = read_position(position)
    asked = None if move is None else str(move)
    return advise_on(rulebook, setting, budget, asked, why=why, agents=agents)
