"""The Datalog subset of a program, evaluated by pyDatalog.

A goal passes through `program` (what it reaches, as rules), `demand` (only the rows that it asks
for) and `fixpoint` (the rounds), and `solver` gives each round to pyDatalog.
"""

from inference.datalog.query import DatalogQuery
from inference.datalog.refusals import NotDatalogError

__all__ = ["DatalogQuery", "NotDatalogError"]
