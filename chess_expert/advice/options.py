"""What a caller chooses: the files that add to the expert's knowledge, and the time to think."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypedDict

import inference
from chess_expert.errors import check_type
from chess_expert.search.iterative_deepening import MAX_DEPTH
from chess_expert.search.verifiers.choice import OWN_SEARCH, Verifier
from kb.errors import UsageError
from kb.sources import Source, open_source
from kb.terms import Number

FilePath = str | os.PathLike[str]
RuleFiles = FilePath | Iterable[FilePath | Source]

BUNDLED_LABEL = "hornbook:"  # starts the source of every clause that ships with Hornbook
DEFAULT_SECONDS = 1.0
UNTIMED_RULE_SECONDS = 4.0  # for all rules together, when only depth or nodes limit the search
RULES_SHARE = 0.5  # of the time, at most; they need that much only when one of them loops
ADVISING_SHARE = 0.4  # of the time, kept back for explaining the search's result
MAX_ADVISING_SECONDS = 0.18


class KnowledgeFiles(TypedDict, total=False):
    """The keywords that name a user's files. Each is also an option of the chess commands."""

    rules: RuleFiles
    openings: FilePath | None
    book: FilePath | None
    cases: FilePath | None
    syzygy: FilePath | None


@dataclass(frozen=True)
class Knowledge:
    """The files that a user adds to the bundled rules."""

    rules: tuple[FilePath | Source, ...] = ()
    openings: FilePath | None = None
    book: FilePath | None = None
    cases: FilePath | None = None
    syzygy: FilePath | None = None

    @classmethod
    def of(cls, rules: RuleFiles = (), **files: FilePath | None) -> "Knowledge":
        """Take the keywords of `KnowledgeFiles`, where `rules` is one file or several."""
        if unknown := sorted(files.keys() - KnowledgeFiles.__annotations__.keys()):
            raise UsageError(f"there is no option {unknown[0]!r}")
        for name, path in files.items():
            check_type(name, path, str | os.PathLike | None, "a path")
        is_several = isinstance(rules, Iterable) and not isinstance(rules, str | bytes)
        given: Any = rules if is_several else () if rules is None else (rules,)
        sources = tuple(given)
        for each in sources:
            check_type("a file of rules", each, str | os.PathLike | Source, "given by its path")
        return cls(sources, **files)

    def portable(self) -> "Knowledge":
        """Return the same for another process: rule files as text, and other files' full paths."""
        sources = tuple(x if isinstance(x, Source) else open_source(x) for x in self.rules)
        return Knowledge(
            tuple(replace(x, path=x.path and x.path.absolute()) for x in sources),
            *(
                x and os.path.abspath(x)
                for x in (self.openings, self.book, self.cases, self.syzygy)
            ),
        )


BUNDLED = Knowledge()


@dataclass(frozen=True)
class Budget:
    """What one answer may take, and who searches. The search stops at the first limit it meets."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    search: bool = True
    verifier: Verifier = OWN_SEARCH

    def __post_init__(self) -> None:
        seconds, depth, nodes = self.seconds, self.depth, self.nodes
        check_type("depth", depth, int | None, "a whole number")
        check_type("nodes", nodes, Number | None, "a number")
        if seconds is not None and not (isinstance(seconds, Number) and 0 < seconds < math.inf):
            raise UsageError(f"the time must be a number of seconds above 0, not {seconds!r}")
        if depth is not None and not 1 <= depth <= MAX_DEPTH:
            raise UsageError(f"the depth must be 1 to {MAX_DEPTH}, not {depth!r}")
        if nodes == math.inf:
            raise UsageError("the number of nodes must be finite; leave it out for no limit")
        if nodes is not None and not nodes >= 1:
            raise UsageError(f"the number of nodes must be at least 1, not {nodes!r}")

    @property
    def is_timed(self) -> bool:
        """Whether a clock limits the answer, rather than depth or nodes alone."""
        return self.seconds is not None or not (self.depth or self.nodes)

    @property
    def searching(self) -> Verifier:
        """The verifier as it is to be opened: a search to a depth or by nodes has one thread."""
        return replace(self.verifier, threads=1) if self.depth or self.nodes else self.verifier

    def shared_by(self, executor: "inference.Executor") -> "Budget":
        """Return the budget of each task that `executor` runs."""
        if executor.is_local:
            return self
        on_cluster = executor.scheduler is not None
        return replace(self, verifier=self.verifier.for_workers(on_cluster=on_cluster))

    def deadlines(self, start: float) -> tuple[float, float, float]:
        """Return when the rules, the search and the whole answer must be done."""
        if not self.is_timed:
            return start + UNTIMED_RULE_SECONDS, math.inf, math.inf
        seconds = self.seconds or DEFAULT_SECONDS
        advising = min(seconds * ADVISING_SHARE, MAX_ADVISING_SECONDS)
        return start + seconds * RULES_SHARE, start + seconds - advising, start + seconds


def is_bundled(source: str | None) -> bool:
    """Does the clause that is cited so ship with Hornbook, rather than come from a user?"""
    return (source or "").startswith(BUNDLED_LABEL)
