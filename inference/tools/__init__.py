"""Tools that work on a whole program: check, test, draw, export, look up and edit.

Each command is one function here over a `Runtime`, which returns values and prints nothing:
`check_program`, `run_tests`, `draw_graph`, `export_predicates` and `create_domain`.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.tools.check.checker import Finding as Finding, check_program as check_program
    from inference.tools.check.load_warnings import warn_of_bugs as warn_of_bugs
    from inference.tools.check.mistyped_cells import NearMissChecker as NearMissChecker
    from inference.tools.draw.drawing import Drawing as Drawing, draw_graph as draw_graph
    from inference.tools.export import (
        Export as Export,
        ExportTarget as ExportTarget,
        export_predicates as export_predicates,
    )
    from inference.tools.test.outcomes import TestOutcome as TestOutcome, TestReport as TestReport
    from inference.tools.test.suite import run_tests as run_tests
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.tools.check.checker": "Finding check_program",
            "inference.tools.check.load_warnings": "warn_of_bugs",
            "inference.tools.check.mistyped_cells": "NearMissChecker",
            "inference.tools.draw.drawing": "Drawing draw_graph",
            "inference.tools.export": "Export ExportTarget export_predicates",
            "inference.tools.test.outcomes": "TestOutcome TestReport",
            "inference.tools.test.suite": "run_tests",
        },
    )
