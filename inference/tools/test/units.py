"""Collect the tests and units that sources declare, and find the `.plt` files beside them.

A test is kept here and not as a clause, so no program can call, read or retract one.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NoReturn

from inference.error_messages import shown
from inference.errors import existence_error, type_error
from inference.runtime.loading.consult import SourceReader
from inference.runtime.loading.source_lookup import identity
from inference.runtime.runtime import Runtime
from kb.clauses import is_body, key_of
from kb.diagnostics import SourceError
from kb.reader import Sentence, Syntax, diagnose
from kb.sources import Source, open_source
from kb.terms import Compound, Term, Var, variables
from kb.writer import write_canonical

COMPARISONS = ("=", "==", "=@=", "=:=", "\\=", "\\==", "\\=@=", "=\\=", "<", ">", "=<", ">=")
GOALS = ("true", "forall", "condition", "setup", "cleanup")
OUTCOMES = ("true", "fail", "throws", "all", "set")  # a test expects one kind of these
UNIT_OPTIONS = ("blocked", "condition", "setup", "cleanup", "sto")
TEST_OPTIONS = (*OUTCOMES, "error", "nondet", "forall", "fixme", *UNIT_OPTIONS)
# The rules under test cannot redefine these.
PROTECTED_CHECKS = (("assertion", 1), ("=@=", 2), ("\\=@=", 2))
Options = dict[str, Term]  # each option's argument; the goals of a repeated one are joined


@dataclass(frozen=True)
class Test:
    """One `test/1` or `test/2` clause: its name, options and body, and where it is written."""

    name: Term
    options: Options
    body: Term
    source: Source
    sentence: Sentence


@dataclass(frozen=True)
class Unit:
    """The tests between `begin_tests` and `end_tests`.

    Their helpers live in `module`, which sees the `outer` module around it.
    """

    name: str
    module: str
    outer: str
    options: Options
    source: Source
    sentence: Sentence
    tests: list[Test] = field(default_factory=list)

    def take(self, term: Term, source: Source, sentence: Sentence) -> bool:
        """Keep a clause if it is a test, and tell whether it is. Raises SourceError."""
        is_rule = isinstance(term, Compound) and key_of(term) == (":-", 2)
        head, body = term.args if isinstance(term, Compound) and is_rule else (term, "true")
        if not isinstance(head, Compound) or key_of(head) not in (("test", 1), ("test", 2)):
            return False
        name, given = (*head.args, [])[:2]
        if variables(name):
            remedy = "start it with a small letter, or put it in single quotes"
            _refuse(source, sentence, name, "a test's name cannot have a variable", remedy)
        if not is_body(body):
            _refuse(source, sentence, head, "the body of this test is not a goal")
        options = _options(given, TEST_OPTIONS, source, sentence)
        self.tests.append(Test(name, options, body, source, sentence))
        return True


def begin_unit(runtime: Runtime, reading: SourceReader, name: Term, given: Term) -> None:
    """Have the clauses that follow go to a new unit."""
    source, sentence = reading.source, reading.sentence
    if not isinstance(name, str):
        _refuse(source, sentence, name, "a unit's name is an atom", "such as family")
    options = _options(given, UNIT_OPTIONS, source, sentence)
    unit = Unit(name, _module(runtime, name, source), reading.module, options, source, sentence)
    module, outer = runtime.modules[unit.module], runtime.modules[unit.outer]
    module.parent, module.unit_of = unit.outer, source.label
    module.syntax.operators.uses = outer.syntax.operators.uses
    module.syntax.quotes = Syntax().quotes
    for key in PROTECTED_CHECKS:
        runtime.linker.import_(unit.module, key[0], "system", key)
    reading.loaded.units.append(unit)
    reading.units.append(unit)
    reading.module = unit.module


def end_unit(reading: SourceReader, name: Term | None) -> None:
    """Have the clauses that follow go where they did before the innermost unit."""
    source, sentence = reading.source, reading.sentence
    if not reading.units:
        _refuse(source, sentence, None, "no unit is open here", "start one with begin_tests/1")
    unit = reading.units.pop()
    reading.module = unit.outer
    if name not in (None, unit.name):
        message = f"the open unit is {shown(unit.name)}"
        _refuse(source, sentence, name, message, f"write end_tests({shown(unit.name)})")


def _module(runtime: Runtime, name: str, source: Source) -> str:
    """Return a module for a unit, in which no other source has defined anything."""
    module = f"plunit_{name}"
    while (owner := runtime.modules[module].unit_of) != source.label:
        if owner is None and not runtime.store.defined(module):
            break
        module += "_"
    return module


def _options(given: Term, allowed: Collection[str], source: Source, sentence: Sentence) -> Options:
    options: Options = {}
    for option in given if isinstance(given, list) else [given]:
        name, value = _name_and_argument(option)
        if name not in allowed:
            remedy = f"the options are {', '.join(allowed)}"
            _refuse(source, sentence, option, f"{shown(option)} is not an option here", remedy)
        if name in ("all", "set") and not _lists_answers(value):
            message = f"{name} compares a term with a list of its values"
            _refuse(source, sentence, option, message, f"write {name}(X == [a, b])")
        if name in GOALS and not is_body(value):
            _refuse(source, sentence, option, f"{name} takes a goal")
        if name in GOALS and name in options:
            options[name] = Compound(",", (options[name], value))
        else:
            options.setdefault(name, value)
        if len(expected := [each for each in OUTCOMES if each in options]) > 1:
            message = f"a test cannot expect both {' and '.join(expected)}"
            _refuse(source, sentence, option, message, "write two tests")
    return options


def _name_and_argument(option: Term) -> tuple[str, Term]:
    """Return the name and the argument of an option, whichever way it is written."""
    match option:
        case "true" | "nondet" | "fail":
            return str(option), "true"
        case "false":
            return "fail", "true"
        case Compound(name, (_, _)) if name in COMPARISONS:
            return "true", option
        case Compound("error", (formal,)):
            return "throws", Compound("error", (formal, Var()))
        case Compound("error", (_, _)):
            return "throws", option
        case Compound("exception", (ball,)):
            return "throws", ball
        case Compound(name, (value,)) if name not in ("fail", "nondet"):
            return name, value
    return "", option


def _lists_answers(term: Term) -> bool:
    match term:
        case Compound(_, (_, list() | Var() | Compound("[|]", _))):
            return True
    return False


def _refuse(
    source: Source, sentence: Sentence, part: Term | None, message: str, remedy: str = ""
) -> NoReturn:
    marked = None if part is None else lambda term: term is part
    raise SourceError([diagnose(source, sentence, marked, message, remedy=remedy)])


def is_test_file(source: Source) -> bool:
    return source.label.endswith(".plt")


def sibling_file(source: Source, suffix: str) -> Source | None:
    """Return the file that differs from a source only in its suffix, if there is one."""
    if source.path is None or not source.path.suffix or source.path.suffix == suffix:
        return None
    path = source.path.with_suffix(suffix)
    if not path.is_file():
        return None
    label = source.label.removesuffix(source.path.suffix) + suffix
    return Source(label, open_source(path).text, path, source.bundled)


def load_test_file(runtime: Runtime, source: Source) -> None:
    """Load a file of tests into the module of the rules beside it, unless it is loaded."""
    loaded = {identity(each.source): each for each in runtime.loader.sources()}
    if identity(source) not in loaded:
        rules = sibling_file(source, ".pl")
        tested = loaded.get(identity(rules)) if rules else None
        runtime.loader.load_all([source], (tested.module or tested.into) if tested else "user")


def load_test_files(runtime: Runtime) -> None:
    """Load NAME.plt for each NAME.pl. A bundled one counts only if all the sources are bundled."""
    sources = [loaded.source for loaded in runtime.loader.sources()]
    for source in [each for each in sources if not each.bundled] or sources:
        if tests := sibling_file(source, ".plt"):
            load_test_file(runtime, tests)


def all_units(runtime: Runtime) -> list[Unit]:
    return [unit for loaded in runtime.loader.sources() for unit in loaded.units]


def select_tests(units: list[Unit], chosen: Term) -> list[tuple[Unit, list[Test]]]:
    """Return the tests that the argument of run_tests/1 names. A variable names them all."""
    match chosen:
        case Var():
            return [(unit, unit.tests) for unit in units]
        case list():
            return [pair for each in chosen for pair in select_tests(units, each)]
        case str():
            if found := [(unit, unit.tests) for unit in units if unit.name == chosen]:
                return found
            raise existence_error("unit_test", chosen)
        case Compound(":", (str(name), tests)):
            pairs = select_tests(units, name)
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
