"""What a Python program calls for chess advice: on one position, or on a list of them."""

import os
import weakref
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Unpack

import chess

import inference
from chess_expert.advice.options import (
    BUNDLED,
    Budget,
    FilePath,
    Knowledge,
    KnowledgeFiles,
    RuleFiles,
)
from chess_expert.advice.pipeline import Advice, advise_on, rulebook_snapshot, warm_up
from chess_expert.advice.rulebook import Rulebook
from chess_expert.errors import PositionError, check_function, check_type
from chess_expert.notation.fen import require_standard_chess
from chess_expert.notation.files import read_lines, text_lines
from chess_expert.notation.positions import AnyPosition, GivenPosition, positions_in, read_position
from chess_expert.search.scores import Json
from chess_expert.search.verifiers.choice import Program, Verifier
from kb.errors import UsageError


class Expert:
    """The chess rules, loaded once for any number of positions. Each thread needs its own.

    The rules are compiled at once, unless `precompile` is false. Then a timed answer starts by
    compiling those that its position needs, which is quicker for a program that asks only once.
    Another engine keeps running from one answer to the next, until `close` or the expert's end.
    """

    def __init__(
        self,
        rules: RuleFiles = (),
        *,
        openings: FilePath | None = None,
        book: FilePath | None = None,
        cases: FilePath | None = None,
        syzygy: FilePath | None = None,
        precompile: bool = True,
    ) -> None:
        knowledge = Knowledge.of(rules, openings=openings, book=book, cases=cases, syzygy=syzygy)
        self._rulebook = Rulebook(knowledge)
        weakref.finalize(self, self._rulebook.searchers.close)
        self._is_compiled = precompile
        if precompile:
            warm_up(self._rulebook)

    def close(self) -> None:
        """End the engine that verified the last advice, if there is one."""
        self._rulebook.searchers.close()

    def advise(
        self,
        position: AnyPosition = chess.STARTING_FEN,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        search: bool = True,
        threads: int | None = None,
        verifier: Program | None = None,
        move: str | chess.Move | None = None,
        why: bool = False,
        agents: bool = False,
        game: int | None = None,
        at: str | None = None,
    ) -> Advice:
        """Advise on a FEN, an EPD line, moves, a PGN file or a python-chess board.

        The answer takes `time` seconds: one, unless `depth` or `nodes` limits the search instead.
        `move` is judged too, as `Advice.asked`. With `why`, each reason has its `proof`.
        With `agents`, `Advice.agents` tells what each piece wants. `game` chooses a game of a
        file, and `at`, such as `23b`, goes to a move of the game and judges what was played.

        A timed search has `threads`, by default one for each core. `verifier` is a UCI engine to
        take the search's place: a program, perhaps with arguments.
        """
        budget = Budget(time, depth, nodes, search, Verifier.of(verifier, threads))
        given = read_position(position, game, at)
        if not self._is_compiled and budget.is_timed and (search or self._rulebook.knowledge.rules):
            warm_up(self._rulebook, given.board)
        return advise_on(self._rulebook, given, budget, move, why=why, agents=agents)


def advise(
    position: AnyPosition = chess.STARTING_FEN,
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    search: bool = True,
    threads: int | None = None,
    verifier: Program | None = None,
    move: str | chess.Move | None = None,
    why: bool = False,
    agents: bool = False,
    game: int | None = None,
    at: str | None = None,
    **files: Unpack[KnowledgeFiles],
) -> Advice:
    """Return `Expert(**files).advise(position, ...)`. The bundled rules are loaded only once."""
    budget = Budget(time, depth, nodes, search, Verifier.of(verifier, threads))
    given, knowledge = read_position(position, game, at), Knowledge.of(**files)
    is_shared = knowledge == BUNDLED
    rulebook = rulebook_snapshot(knowledge).restore() if is_shared else warm_up(Rulebook(knowledge))
    with rulebook.searchers.ending(budget.verifier):
        return advise_on(rulebook, given, budget, move, why=why, agents=agents)


@dataclass(frozen=True)
class AdviceRow:
    """The advice on one position of a list, in a form that a worker process can send back.

    `str()` is the advice on one line. A position that cannot be read has an `error` instead.
    `place` is such as `list.epd:7: `, or empty if the error names its own place.
    """

    place: str
    text: str
    json: Json
    notes: tuple[str, ...] = ()
    error: str | None = None

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> Json:
        return self.json


@dataclass(frozen=True)
class Request:
    """What is asked about every position of a list."""

    budget: Budget
    move: str | chess.Move | None
    why: bool
    agents: bool
    terms: bool


def advise_each(
    positions: FilePath | Iterable[str | chess.Board],
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    search: bool = True,
    threads: int | None = None,
    verifier: Program | None = None,
    move: str | chess.Move | None = None,
    why: bool = False,
    agents: bool = False,
    terms: bool = False,
    name: str = "positions",
    jobs: int | None = None,
    scheduler: str | None = None,
    notify: Callable[[str], None] = lambda note: None,
    **files: Unpack[KnowledgeFiles],
) -> Generator[AdviceRow, None, None]:
    """Advise on each line or game of a file, or each item of an iterable, lazily and in order.

    The work is shared among `jobs` processes, or on the cluster of a Dask `scheduler`. Messages
    call an iterable `name`. `notify` gets the notes on loading the rules, and on workers that die.
    """
    check_type("name", name, str, "text")
    check_function("notify", notify)
    budget = Budget(time, depth, nodes, search, Verifier.of(verifier, threads))
    executor, knowledge = inference.Executor(jobs, scheduler, notify), Knowledge.of(**files)
    request = Request(budget.shared_by(executor), move, why, agents, terms)
    if isinstance(positions, str | os.PathLike):
        lines, name = read_lines(positions), os.fspath(positions)
    elif isinstance(positions, Iterable):
        lines = lines_of(positions)
    else:
        raise UsageError(f"positions are a file or an iterable, not {positions!r:.60}")
    snapshot = rulebook_snapshot(knowledge if executor.is_local else knowledge.portable())
    for note in snapshot.restore().take_notes():
        notify(note)

    def rows() -> Generator[AdviceRow, None, None]:
        found = executor.map(partial(advise_row, request), snapshot, positions_in(lines, name))
        with snapshot.restore().searchers.ending(budget.verifier), closing(found):
            yield from found

    return rows()


def lines_of(positions: Iterable[str | chess.Board]) -> Iterator[str]:
    """Yield text as its lines, and a board as a line of its first position and its moves."""
    for position in positions:
        if isinstance(position, chess.Board):
            require_standard_chess(position)
            moves = (move.uci() for move in position.move_stack)
            yield " ".join([position.root().fen(), *moves]) + "\n"
        elif isinstance(position, str):
            yield from text_lines(position)
        else:
            raise UsageError(f"a position is text or a chess.Board, not {position!r:.60}")


def advise_row(
    request: Request, rulebook: Rulebook, task: tuple[str, GivenPosition | PositionError]
) -> AdviceRow:
    """Answer one position of a list, in whichever process does the work."""
    place, given = task
    rulebook.take_notes()  # those of loading, which the caller has been told
    try:
        if isinstance(given, PositionError):
            raise given
        advice = advise_on(
            rulebook, given, request.budget, request.move, why=request.why, agents=request.agents
        )
    except PositionError as error:
        return AdviceRow(place, f"error: {error}", {"error": str(error)}, error=str(error))
    if request.terms:
        advice = advice.with_terms()
    return AdviceRow(place, advice.summary(), advice.to_json(), advice.notes)
