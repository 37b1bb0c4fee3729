"""What only workers need of the libraries, imported on first use. Dask may not be installed."""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from concurrent.futures import (
        BrokenExecutor as BrokenExecutor,
        CancelledError as CancelledError,
        ProcessPoolExecutor as ProcessPoolExecutor,
    )
    from logging import CRITICAL as CRITICAL, getLogger as getLogger
    from multiprocessing import Pipe as Pipe, get_context as get_context

    from distributed import Client as Client, KilledWorker as KilledWorker
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "concurrent.futures": "BrokenExecutor CancelledError ProcessPoolExecutor",
            "logging": "CRITICAL getLogger",
            "multiprocessing": "Pipe get_context",
            "distributed": "Client KilledWorker",
        },
    )
