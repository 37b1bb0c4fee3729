"""Interviews: running a goal, and asking a person for what its proof needs.

Nothing is suspended between questions. The goal runs again with the answers so far, in a `sitting`
whose changes are undone, until it meets a question that has none. `rules/library/weighing.pl` runs
the rules.
"""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from inference.expert.answers import Answers as Answers
    from inference.expert.expertise import Expertise as Expertise
    from inference.expert.interview import Interview as Interview, begin as begin
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.expert.expertise": "Expertise",
            "inference.expert.interview": "Interview begin",
            "inference.expert.answers": "Answers",
        },
    )
