"""What follows from knowledge. `repl` and `chess_expert` use only what is exported here."""

from typing import TYPE_CHECKING

from inference import features as features  # which registers them with the core
from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from inference.batch.executor import Executor as Executor
    from inference.batch.journal import Journal as Journal, Receipt as Receipt, digest as digest
    from inference.batch.parallel_verdicts import ParallelVerdicts as ParallelVerdicts
    from inference.batch.snapshot import ProgramSources as ProgramSources, Snapshot as Snapshot
    from inference.batch.table_interviews import CaseResult as CaseResult, Interviews as Interviews
    from inference.datalog.query import DatalogQuery as DatalogQuery
    from inference.datalog.translation import NotDatalogError as NotDatalogError
    from inference.engine import Engine as Engine
    from inference.errors import (
        Halt as Halt,
        LimitError as LimitError,
        PrologError as PrologError,
        refusing_halt as refusing_halt,
    )
    from inference.expert.certainty import format_certainty as format_certainty
    from inference.expert.conclusions import Conclusion as Conclusion, Undecided as Undecided
    from inference.expert.interview import Interview as Interview
    from inference.expert.questions import BadAnswer as BadAnswer, Question as Question
    from inference.expert.verdicts import Verdict as Verdict
    from inference.explain.explanation import (
        Explanation as Explanation,
        Proof as Proof,
        WhyNot as WhyNot,
    )
    from inference.explain.serial import serialised as serialised
    from inference.kernel.area import COMPILED as COMPILED
    from inference.program.catalogue import ClauseInfo as ClauseInfo, PredicateInfo as PredicateInfo
    from inference.query import Query as Query
    from inference.runtime.limits import Limits as Limits
    from inference.runtime.solutions import variant_key as variant_key
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.batch.executor": "Executor",
            "inference.batch.journal": "Journal Receipt digest",
            "inference.batch.parallel_verdicts": "ParallelVerdicts",
            "inference.batch.snapshot": "ProgramSources Snapshot",
            "inference.batch.table_interviews": "CaseResult Interviews",
            "inference.expert.certainty": "format_certainty",
            "inference.explain.serial": "serialised",
            "inference.datalog.query": "DatalogQuery",
            "inference.datalog.translation": "NotDatalogError",
            "inference.engine": "Engine",
            "inference.errors": "Halt LimitError PrologError refusing_halt",
            "inference.expert.conclusions": "Conclusion Undecided",
            "inference.expert.interview": "Interview",
            "inference.expert.questions": "BadAnswer Question",
            "inference.expert.verdicts": "Verdict",
            "inference.explain.explanation": "Explanation Proof WhyNot",
            "inference.kernel.area": "COMPILED",
            "inference.program.catalogue": "ClauseInfo PredicateInfo",
            "inference.query": "Query",
            "inference.runtime.limits": "Limits",
            "inference.runtime.solutions": "variant_key",
        },
    )
