"""Tools that work on a whole program: check, test, draw, export, look up and edit.

Each command is one function here over a `Runtime`, which returns values and prints nothing:
`check_program`, `run_tests`, `draw_graph`, `export_predicates` and `create_domain`.
"""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from inference.tools.check.checker import (
        Finding as Finding,
        Framework as Framework,
        check_program as check_program,
        known_codes as known_codes,
    )
    from inference.tools.check.load_warnings import warn_of_bugs as warn_of_bugs
    from inference.tools.check.near_misses import NearMissChecker as NearMissChecker
    from inference.tools.draw.drawing import (
        DRAWING_FORMATS as DRAWING_FORMATS,
        Drawing as Drawing,
        draw_graph as draw_graph,
        require_format as require_format,
    )
    from inference.tools.draw.relation_diagram import NothingToDraw as NothingToDraw
    from inference.tools.editing.saving import ForeignFile as ForeignFile, Saver as Saver
    from inference.tools.editing.workspace import Workspace as Workspace
    from inference.tools.export import (
        EXPORT_FORMATS as EXPORT_FORMATS,
        Export as Export,
        ExportTarget as ExportTarget,
        export_predicates as export_predicates,
    )
    from inference.tools.lookup import (
        defined_at as defined_at,
        find_predicates as find_predicates,
        listing as listing,
        search_predicates as search_predicates,
    )
    from inference.tools.program_copy import (
        SourceName as SourceName,
        program_sources as program_sources,
    )
    from inference.tools.scaffold import create_domain as create_domain
    from inference.tools.test.outcomes import (
        RulePlace as RulePlace,
        TestOutcome as TestOutcome,
        TestReport as TestReport,
    )
    from inference.tools.test.suite import run_tests as run_tests
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.tools.check.checker": "Finding Framework check_program known_codes",
            "inference.tools.check.load_warnings": "warn_of_bugs",
            "inference.tools.check.near_misses": "NearMissChecker",
            "inference.tools.draw.drawing": ("DRAWING_FORMATS Drawing draw_graph require_format"),
            "inference.tools.draw.relation_diagram": "NothingToDraw",
            "inference.tools.editing.saving": "ForeignFile Saver",
            "inference.tools.editing.workspace": "Workspace",
            "inference.tools.export": "EXPORT_FORMATS Export ExportTarget export_predicates",
            "inference.tools.lookup": "defined_at find_predicates listing search_predicates",
            "inference.tools.program_copy": "SourceName program_sources",
            "inference.tools.scaffold": "create_domain",
            "inference.tools.test.outcomes": "RulePlace TestOutcome TestReport",
            "inference.tools.test.suite": "run_tests",
        },
    )
