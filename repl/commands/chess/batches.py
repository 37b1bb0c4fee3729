"""Advice on a list of positions, an answer a line."""

import json
from contextlib import closing
from dataclasses import dataclass

from chess_expert.errors import PositionError
from chess_expert.expert import Budget, advise_on
from chess_expert.knowledge import Knowledge
from chess_expert.reading import Setting, positions_in
from chess_expert.warming import rulebook_for
from repl.commands.chess.inputs import opened
from repl.console import Console
from repl.jobs import Crew


@dataclass(frozen=True)
class Request:
    """What is asked about every position."""

    knowledge: Knowledge
    budget: Budget
    move: str | None
    as_text: bool
    terms: bool
    why: bool
    agents: bool


@dataclass(frozen=True)
class Answer:
    line: str
    notes: tuple[str, ...] = ()
    fault: str | None = None


def answer(task: tuple[Request, Setting | PositionError]) -> Answer:
    request, setting = task
    rulebook = rulebook_for(request.knowledge)
    rulebook.take_notes()  # those of loading, which the command has told
    try:
        if isinstance(setting, PositionError):
            raise setting
        advice = advise_on(
            rulebook, setting, request.budget, request.move, why=request.why, agents=request.agents
        )
    except PositionError as error:
        line = f"error: {error}" if request.as_text else json.dumps({"error": str(error)})
        return Answer(line, fault=str(error))
    if request.terms:
        advice = advice.with_terms()
    line = advice.summary() if request.as_text else json.dumps(advice.to_json())
    return Answer(line, advice.notes)


def advise_each(console: Console, source: str, request: Request, crew: Crew) -> None:
    """Answer each line or game in turn. A bad one is answered with its error."""
    lines, name = opened(source)
    told = dict.fromkeys(rulebook_for(request.knowledge).take_notes())
    for note in told:
        console.note(note)
    first_fault, bad, total = "", 0, 0
    work = ((place, (request, setting)) for place, setting in positions_in(lines, name))
    with closing(crew.run(answer, work, console.note)) as answers:
        for place, found in answers:
            assert found is not None
            total += 1
            if found.fault:
                first_fault, bad = first_fault or f"{place}{found.fault}", bad + 1
            for note in found.notes:
                if note not in told:
                    console.note(note)
                    told[note] = None
            console.result(found.line)
    if bad:
        more = f" (the first of {bad} errors)" if bad > 1 else ""
        raise PositionError(first_fault + more)
    if not total:
        console.note(f"{name} has no positions")
