"""What follows from knowledge. Other packages use only what is exported here."""

from inference.catalogue import Clause, PredicateInfo
from inference.engine import Engine
from inference.errors import Halt, LimitError, PrologError
from inference.kernel.area import COMPILED
from inference.limits import Limits
from inference.proofs.nodes import Explanation, Proof, WhyNot
from inference.query import Query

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
