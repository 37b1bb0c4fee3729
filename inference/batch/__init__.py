"""Run many tasks against one program: in this process, in worker processes or on a Dask cluster."""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.batch.parallel_verdicts import (
        ParallelVerdicts as ParallelVerdicts,
        verdicts as verdicts,
    )
    from inference.batch.snapshot import ProgramSources as ProgramSources
    from inference.batch.table_interviews import Interviews as Interviews, interviews as interviews
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.batch.parallel_verdicts": "ParallelVerdicts verdicts",
            "inference.batch.snapshot": "ProgramSources",
            "inference.batch.table_interviews": "Interviews interviews",
        },
    )
