"""A block of changes to the clauses that is undone if it raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from inference.kernel.codes.layout import Pred
from inference.kernel.undoing import erase_added, settle_erased

if TYPE_CHECKING:
    from inference.runtime import Runtime


@contextmanager
def transaction(runtime: "Runtime") -> Iterator[None]:
    """Blocks may nest. The library's own clauses, which hold global variables too, stay."""
    db, store = runtime.db, runtime.store
    with runtime.lock:
        outer, mark = db.undoable, db.erased.top
        since = db.undoable = db.generation
        try:
            yield
        except BaseException:
            for module in store.modules():
                for pred in list(store.defined(module).values()):
                    if store.get(pred, Pred.CHANGED) > since and not store.is_library(pred):
                        erase_added(db, pred, since)
            settle_erased(db, mark, since)
            raise
        finally:
            db.undoable = outer
            if outer < 0:
                settle_erased(db, mark, outer)
