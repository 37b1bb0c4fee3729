"""Transactions: blocks whose changes to the clauses are undone if they raise."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from inference.kernel.clauses.updates import erase_added, settle_erased
from inference.kernel.constants.layout import Pred
from inference.kernel.store_access import Store


class Transactions:
    """The open transactions of a program. Other threads wait for their end, on `lock`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._undo_log: list[Callable[[], None]] = []
        self.lock = threading.RLock()

    @contextmanager
    def begin(self) -> Iterator[None]:
        """Run a block as a transaction: if it raises, its changes to the clauses are undone.

        Blocks may nest. The library's own clauses, which also hold the global variables, are not
        restored.
        """
        store, db = self._store, self._store.db
        with self.lock:
            outer, mark, logged = db.undoable, db.erased.top, len(self._undo_log)
            since = db.undoable = db.generation
            try:
                yield
            except BaseException:
                for pred in store.own_preds():
                    if store.get(pred, Pred.CHANGED) > since:
                        erase_added(db, pred, since)
                settle_erased(db, mark, since)
                undoings, self._undo_log[logged:] = self._undo_log[logged:], []
                for undo in reversed(undoings):
                    undo()
                raise
            finally:
                db.undoable = outer
                if outer < 0:
                    settle_erased(db, mark, outer)
                    self._undo_log.clear()

    def if_undone(self, undo: Callable[[], None]) -> None:
        """Have a function called, once the clauses are back, if an open transaction is undone."""
        if self._store.db.undoable >= 0:
            self._undo_log.append(undo)
