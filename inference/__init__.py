"""What follows from knowledge. `repl` and `chess_expert` use only what is exported here."""

from typing import TYPE_CHECKING

from inference import feature_registration as feature_registration
from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.batch.executor import Executor as Executor
    from inference.batch.journal import Journal as Journal, Receipt as Receipt, digest as digest
    from inference.batch.parallel_verdicts import ParallelVerdicts as ParallelVerdicts
    from inference.batch.snapshot import ProgramSources as ProgramSources, Snapshot as Snapshot
    from inference.batch.table_interviews import (
        InterviewResult as InterviewResult,
        Interviews as Interviews,
    )
    from inference.datalog.pydatalog.refusals import NotDatalogError as NotDatalogError
    from inference.engine import Engine as Engine
    from inference.errors import (
        Halt as Halt,
        LimitError as LimitError,
        PrologError as PrologError,
        refusing_halt as refusing_halt,
    )
    from inference.expert.answer_saving import AnswerFile as AnswerFile
    from inference.expert.answer_set import answers_source as answers_source
    from inference.expert.certainty import format_certainty as format_certainty
    from inference.expert.conclusions import (
        Alternative as Alternative,
        Change as Change,
        Conclusion as Conclusion,
        Undecided as Undecided,
    )
    from inference.expert.interview import Interview as Interview
    from inference.expert.questions import (
        AnswerValue as AnswerValue,
        BadAnswer as BadAnswer,
        Question as Question,
    )
    from inference.expert.verdicts import Verdict as Verdict
    from inference.explain.explanation import (
        Explanation as Explanation,
        Proof as Proof,
        Unknown as Unknown,
        WhyNot as WhyNot,
    )
    from inference.explain.views.graphviz import find_dot as find_dot
    from inference.explain.views.labels import clipped as clipped, visible as visible
    from inference.explain.views.outline import SHOWN_LEVELS as SHOWN_LEVELS
    from inference.games.cup_learner import OtherCups as OtherCups
    from inference.games.definition import GameError as GameError, GameSettings as GameSettings
    from inference.games.game import RuleGame as RuleGame
    from inference.games.match import Match as Match, Move as Move
    from inference.games.solution import Solution as Solution
    from inference.games.training import OPPONENTS as OPPONENTS, Training as Training
    from inference.kernel.area import COMPILED as COMPILED
    from inference.program.catalogue import ClauseInfo as ClauseInfo, PredicateInfo as PredicateInfo
    from inference.query import Query as Query
    from inference.runtime.distinct_answers import SeenAnswers as SeenAnswers
    from inference.runtime.limits import Limits as Limits
    from inference.runtime.runtime import Runtime as Runtime
    from inference.runtime.undecided import (
        UndecidedAnswer as UndecidedAnswer,
        UndecidedError as UndecidedError,
        undecided_in_words as undecided_in_words,
    )
    from inference.tools.check.checker import (
        Finding as Finding,
        Framework as Framework,
        check_program as check_program,
        known_codes as known_codes,
    )
    from inference.tools.check.load_warnings import warn_of_bugs as warn_of_bugs
    from inference.tools.draw.drawing import (
        DRAWING_FORMATS as DRAWING_FORMATS,
        Drawing as Drawing,
        require_format as require_format,
    )
    from inference.tools.draw.relation_diagram import NothingToDraw as NothingToDraw
    from inference.tools.editing.saving import ForeignFile as ForeignFile, Saver as Saver
    from inference.tools.editing.workspace import Workspace as Workspace
    from inference.tools.export import (
        EXPORT_FORMATS as EXPORT_FORMATS,
        Export as Export,
        ExportTarget as ExportTarget,
    )
    from inference.tools.lookup import (
        defined_at as defined_at,
        find_predicates as find_predicates,
        listing as listing,
        search_predicates as search_predicates,
    )
    from inference.tools.program_copy import program_sources as program_sources
    from inference.tools.scaffold import create_domain as create_domain
    from inference.tools.test.outcomes import TestOutcome as TestOutcome, TestReport as TestReport
    from kb.data_values import UnknownCell as UnknownCell
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.batch.executor": "Executor",
            "inference.batch.journal": "Journal Receipt digest",
            "inference.batch.parallel_verdicts": "ParallelVerdicts",
            "inference.batch.snapshot": "ProgramSources Snapshot",
            "inference.batch.table_interviews": "InterviewResult Interviews",
            "inference.datalog.pydatalog.refusals": "NotDatalogError",
            "inference.engine": "Engine",
            "inference.errors": "Halt LimitError PrologError refusing_halt",
            "inference.expert.answer_saving": "AnswerFile",
            "inference.expert.answer_set": "answers_source",
            "inference.expert.certainty": "format_certainty",
            "inference.expert.conclusions": "Alternative Change Conclusion Undecided",
            "inference.expert.interview": "Interview",
            "inference.expert.questions": "AnswerValue BadAnswer Question",
            "inference.expert.verdicts": "Verdict",
            "inference.explain.explanation": "Explanation Proof Unknown WhyNot",
            "inference.explain.views.graphviz": "find_dot",
            "inference.explain.views.labels": "clipped visible",
            "inference.explain.views.outline": "SHOWN_LEVELS",
            "inference.games.cup_learner": "OtherCups",
            "inference.games.definition": "GameError GameSettings",
            "inference.games.game": "RuleGame",
            "inference.games.match": "Match Move",
            "inference.games.solution": "Solution",
            "inference.games.training": "OPPONENTS Training",
            "inference.kernel.area": "COMPILED",
            "inference.program.catalogue": "ClauseInfo PredicateInfo",
            "inference.query": "Query",
            "inference.runtime.distinct_answers": "SeenAnswers",
            "inference.runtime.limits": "Limits",
            "inference.runtime.runtime": "Runtime",
            "inference.runtime.undecided": "UndecidedAnswer UndecidedError undecided_in_words",
            "inference.tools.check.checker": "Finding Framework check_program known_codes",
            "inference.tools.check.load_warnings": "warn_of_bugs",
            "inference.tools.draw.drawing": "DRAWING_FORMATS Drawing require_format",
            "inference.tools.draw.relation_diagram": "NothingToDraw",
            "inference.tools.editing.saving": "ForeignFile Saver",
            "inference.tools.editing.workspace": "Workspace",
            "inference.tools.export": "EXPORT_FORMATS Export ExportTarget",
            "inference.tools.lookup": "defined_at find_predicates listing search_predicates",
            "inference.tools.program_copy": "program_sources",
            "inference.tools.scaffold": "create_domain",
            "inference.tools.test.outcomes": "TestOutcome TestReport",
            "kb.data_values": "UnknownCell",
        },
    )
