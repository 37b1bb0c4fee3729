"""The Datalog subset of a program, evaluated bottom up by pyDatalog.

A goal passes through `translation` (what it reaches, as Datalog rules), `magic_sets` (only the rows
that it asks for) and `semi_naive` (the rounds), and `pydatalog_solver` runs each round.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.datalog.query import DatalogQuery as DatalogQuery
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.datalog.query": "DatalogQuery",
        },
    )
