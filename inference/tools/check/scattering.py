"""Predicates whose clauses do not stand together."""

from collections.abc import Iterator

from inference.tools.check.program import Clause, Finding, Program


def scattered_clauses(program: Program) -> Iterator[Finding]:
    linker = program.runtime.linker
    excused = linker.scattered | linker.dynamic | program.weighed
    latest: dict[tuple[str, int], Clause] = {}
    previous: dict[str, int] = {}
    for clause in program.clauses:
        file, pred = clause.source.label, clause.pred
        if not pred or program.is_test(pred):
            continue
        earlier = latest.get((file, pred))
        if earlier and previous[file] != pred and pred not in excused:
            excused.add(pred)  # once is enough
            name = program.name(pred)
            message = f"the clauses of {name} are not together, though all of them count"
            remedy = f"move this next to line {earlier.line}, or write :- discontiguous {name}."
            yield Finding("scattered", clause, None, message, remedy)
        latest[file, pred], previous[file] = clause, pred
