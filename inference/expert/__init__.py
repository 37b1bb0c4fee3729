"""Expert systems: certainty factors, interviews, and a verdict for each of many cases.

An interview suspends nothing between its questions. Its goal runs again with the answers so far, in
a `run` whose changes are undone, until it meets a question that has no answer. The rules that lead
to a question or a factor are run by `rules/library/certainty_interpreter.pl`, to which a question
without an answer is an uncertain fact, as a blank cell is.

Each module imports only those before it: certainty, askables, questions, dependency_analysis,
expert_system, answers, names, run, explanations, conclusions, interview, answer_files, builtins.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.expert.answer_set import Answers as Answers
    from inference.expert.askables import is_same as is_same
    from inference.expert.certainty import combined as combined
    from inference.expert.expert_system import ExpertSystem as ExpertSystem
    from inference.expert.explanations import register_explanations as register_explanations
    from inference.expert.interview import (
        Interview as Interview,
        scripted_conclusions as scripted_conclusions,
        start_interview as start_interview,
    )
    from inference.expert.run import Run as Run
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.expert.answer_set": "Answers",
            "inference.expert.askables": "is_same",
            "inference.expert.certainty": "combined",
            "inference.expert.expert_system": "ExpertSystem",
            "inference.expert.explanations": "register_explanations",
            "inference.expert.interview": ("Interview scripted_conclusions start_interview"),
            "inference.expert.run": "Run",
        },
    )
