"""What follows from knowledge. Other packages use only what is exported here."""

from importlib import import_module
from typing import TYPE_CHECKING

from inference.engine import Engine
from inference.errors import Halt, LimitError, PrologError
from inference.kernel.area import COMPILED
from inference.query import Query
from inference.runtime.limits import Limits

if TYPE_CHECKING:
    from inference.explain.nodes import Explanation, Proof, WhyNot
    from inference.program.catalogue import Clause, PredicateInfo
else:
    # A plain query needs none of these, so they wait until they are asked for. Type checkers must
    # not see this, or they would accept any misspelt name.
    def __getattr__(name: str) -> object:
        if name in ("Clause", "PredicateInfo"):
            return getattr(import_module("inference.program.catalogue"), name)
        if name in ("Explanation", "Proof", "WhyNot"):
            return getattr(import_module("inference.explain.nodes"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "COMPILED",
    "Clause",
    "Engine",
    "Explanation",
    "Halt",
    "LimitError",
    "Limits",
    "PredicateInfo",
    "PrologError",
    "Proof",
    "Query",
    "WhyNot",
]
