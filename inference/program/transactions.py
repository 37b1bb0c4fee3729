"""A block of changes to the clauses that is undone if it raises."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from inference.kernel.clauses.updates import erase_added, settle_erased
from inference.kernel.constants.layout import Pred

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime


@contextmanager
def transaction(runtime: "Runtime") -> Iterator[None]:
    """Blocks may nest. The library's own clauses, which hold global variables too, stay."""
    db, store = runtime.db, runtime.store
    with runtime.lock:
        outer, mark, noted = db.undoable, db.erased.top, len(runtime.undoings)
        since = db.undoable = db.generation
        try:
            yield
        except BaseException:
            for module in store.modules():
                for pred in list(store.defined(module).values()):
                    if store.get(pred, Pred.CHANGED) > since and not store.is_library(pred):
                        erase_added(db, pred, since)
            settle_erased(db, mark, since)
            undoings, runtime.undoings[noted:] = runtime.undoings[noted:], []
            for undo in reversed(undoings):
                undo()
            raise
        finally:
            db.undoable = outer
            if outer < 0:
                settle_erased(db, mark, outer)
                runtime.undoings.clear()


def if_undone(runtime: "Runtime", undo: Callable[[], None]) -> None:
    """Have a function called, once the clauses are back, if an open transaction is undone."""
    if runtime.db.undoable >= 0:
        runtime.undoings.append(undo)
