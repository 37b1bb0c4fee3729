"""The registry of built-in predicates, which feeds the linker, help, completion and the checks."""

import re
import sys
from collections.abc import Callable, Iterator
from enum import Flag, auto
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeVar

from kb.clauses import Key
from kb.doc_comments import Doc, read_docs
from kb.terms import Term

Row = tuple[Term | None, ...]
Result = bool | Row | list[Row] | Iterator[Row]
Function = TypeVar("Function", bound=Callable[..., Result])
_MODULES: list[str] = []
# The kernel's builtins that would take an unknown value for a variable
COMPARING = ("sort", "msort", "keysort", "$sort", "compare", "unifiable")
# These get the runtime only for its unknown values, and read nothing of the program.
ABOUT_CONDITIONS = ("'$guess'", "'$few_cases'", "'$unsure_output'")


class Effect(Flag):
    """What a predicate can read or do besides binding its arguments."""

    NONE = 0
    READS_PROGRAM = auto()  # any of its clauses or settings
    READS_GLOBALS = auto()  # the backtrackable global variables of a query
    READS_OUTSIDE = auto()  # files or the clock
    CHANGES_PROGRAM = auto()
    ACTS = auto()  # in any way that backtracking does not undo, so a why-not must not call it


class Builtin(NamedTuple):
    """A built-in predicate and the function that implements it.

    The `kind` says what the function receives: the machine (`kernel`), the arguments as terms
    (`plain`), or the runtime and then the arguments (`runtime`). The last two return a `Result`. A
    `pure` builtin has no effects.
    """

    mode: str
    function: Callable[..., Any]
    text: str
    kind: Literal["kernel", "runtime", "plain"]
    pure: bool
    finite: bool = True  # cyclic arguments are an error, rather than cut off
    also: Effect = Effect.NONE  # beyond what follows from `kind` and `pure`

    @property
    def needs_values(self) -> bool:
        """Whether it is passed over when an argument has an unknown value in it."""
        name = _split(self.mode)[0]
        return name in COMPARING if self.kind == "kernel" else not name.startswith("$")

    @property
    def meta(self) -> tuple[Term, ...]:
        """The meta-predicate mark of each argument.

        It is the number of extra arguments for a goal, `:` for a term that needs its module, and
        otherwise `?`.
        """
        marks = [parameter[0] for parameter in _split(self.mode)[1]]
        return tuple(int(mark) if mark.isdigit() else ":" if mark == ":" else "?" for mark in marks)

    @property
    def effect(self) -> Effect:
        if self.pure:
            reads = self.kind == "runtime" and not self.mode.startswith(ABOUT_CONDITIONS)
            return self.also | (Effect.READS_PROGRAM if reads else Effect.NONE)
        changes = Effect.CHANGES_PROGRAM if self.kind == "kernel" else Effect.NONE
        return self.also | changes | Effect.ACTS

    @property
    def doc(self) -> Doc | None:
        lines = [f"%! {re.sub(r'(?<=[( ])[0-9](?=[A-Z])', ':', self.mode)}"]
        lines += [f"%  {line.strip()}" for line in self.text.splitlines()]
        return next(iter(read_docs(lines)), None)


_DECLARED: dict[Key, Builtin] = {}


def register_modules(*modules: str) -> None:
    """Name modules that declare builtins. They are imported only as names are looked for."""
    _MODULES.extend(modules)


def _split(mode: str) -> tuple[str, list[str]]:
    name, _, parameters = mode.rpartition("(") if mode.endswith(")") else (mode, "", "")
    return name.strip("'"), parameters[:-1].split(", ") if parameters else []


def declare(entry: Builtin) -> None:
    name, parameters = _split(entry.mode)
    _DECLARED[name, len(parameters)] = entry


def builtin(
    mode: str, *, pure: bool = False, finite: bool = True, also: Effect = Effect.NONE
) -> Callable[[Function], Function]:
    """Declare a function as the predicate of a mode line, such as `atom_length(+Atom, ?Length)`.

    Its docstring is the predicate's description. An argument marked `:`, or with a digit if it is
    a goal, arrives as `Module:Term`. A first parameter named `runtime` gets the `Runtime`.
    """

    def decorate(function: Function) -> Function:
        wants_runtime = function.__code__.co_varnames[:1] == ("runtime",)
        kind: Literal["runtime", "plain"] = "runtime" if wants_runtime else "plain"
        declare(Builtin(mode, function, function.__doc__ or "", kind, pure, finite, also))
        return function

    return decorate


def find_builtin(key: Key) -> Builtin | None:
    """Return a builtin. The modules that quote its name are tried first, to spare the others."""
    if key not in _DECLARED:
        name = key[0].encode(errors="replace")
        quoting = (each for each in _MODULES if _quotes(each, name))
        for module in chain(quoting, _MODULES):
            import_module(module)
            if key in _DECLARED:
                break
    return _DECLARED.get(key)


def _quotes(module: str, name: bytes) -> bool:
    """Tell whether a module that is not imported yet has a mode line or a string with a name."""
    spec = None if module in sys.modules else find_spec(module)
    if spec is None or spec.origin is None:
        return False
    with open(spec.origin, "rb", buffering=0) as file:
        source = file.read()
    return any(form % name in source for form in (b'"%b(', b'"%b"', b"\"'%b'"))


@cache
def all_builtins() -> dict[Key, Builtin]:
    for module in _MODULES:
        import_module(module)
    return dict(sorted(_DECLARED.items()))
