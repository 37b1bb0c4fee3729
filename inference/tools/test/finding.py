"""Finding the tests of a program."""

from typing import TYPE_CHECKING

from inference.errors import existence_error, type_error
from inference.runtime.loading.source_lookup import identity
from inference.tools.test.units import Test, Unit
from kb.sources import Source, open_source
from kb.terms import Compound, Term, Var
from kb.writer import write_canonical

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


def is_test_file(source: Source) -> bool:
    return source.label.endswith(".plt")


def beside(source: Source, suffix: str) -> Source | None:
    """Return the file that differs from a source only in its suffix, if there is one."""
    if source.path is None or not source.path.suffix or source.path.suffix == suffix:
        return None
    path = source.path.with_suffix(suffix)
    if not path.is_file():
        return None
    label = source.label.removesuffix(source.path.suffix) + suffix
    return Source(label, open_source(path).text, path, source.bundled)


def load_test_file(runtime: "Runtime", source: Source) -> None:
    """Load a file of tests into the module of the rules beside it, unless it is loaded."""
    loaded = {identity(each.source): each for each in runtime.loader.sources()}
    if identity(source) not in loaded:
        rules = beside(source, ".pl")
        tested = loaded.get(identity(rules)) if rules else None
        runtime.loader.load_all([source], (tested.module or tested.into) if tested else "user")


def load_test_files(runtime: "Runtime") -> None:
    """Load NAME.plt for each NAME.pl. A bundled one counts only if all the sources are bundled."""
    sources = [loaded.source for loaded in runtime.loader.sources()]
    for source in [each for each in sources if not each.bundled] or sources:
        if tests := beside(source, ".plt"):
            load_test_file(runtime, tests)


def all_units(runtime: "Runtime") -> list[Unit]:
    return [unit for loaded in runtime.loader.sources() for unit in loaded.units]


def choose(units: list[Unit], chosen: Term) -> list[tuple[Unit, list[Test]]]:
    """Return the tests that the argument of run_tests/1 names. A variable names them all."""
    match chosen:
        case Var():
            return [(unit, unit.tests) for unit in units]
        case list():
            return [pair for each in chosen for pair in choose(units, each)]
        case str():
            if found := [(unit, unit.tests) for unit in units if unit.name == chosen]:
                return found
            raise existence_error("unit_test", chosen)
        case Compound(":", (str(name), tests)):
            pairs = choose(units, name)
            if isinstance(tests, Var):
                return pairs
            wanted = {write_canonical(each): each for each in _listed(tests)}
            known = {write_canonical(test.name) for unit, _ in pairs for test in unit.tests}
            for text in wanted.keys() - known:
                raise existence_error("unit_test", Compound(":", (name, wanted[text])))
            return [
                (unit, [test for test in unit.tests if write_canonical(test.name) in wanted])
                for unit, _ in pairs
            ]
    raise type_error("unit_test", chosen)


def _listed(term: Term) -> list[Term]:
    return term if isinstance(term, list) else [term]
