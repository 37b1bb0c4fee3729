"""Fast paths for what a meta-interpreter asks about each goal's predicate."""

import cython

if not cython.compiled:
    from inference.kernel.area import argument, functor_name, functor_of, has_functor, make_functor
    from inference.kernel.constants.cells import Atom, FastPath, Tag
    from inference.kernel.constants.instructions import Register
    from inference.kernel.constants.layout import Pred, Route
    from inference.kernel.database import Database
    from inference.kernel.goals import strip_module
    from inference.kernel.machine import Machine, call_arg, unify


def _resolved(db: Database, pred: int) -> int:
    """Return the predicate that a record is known to stand for, or 0."""
    while pred and db.cells[pred + Pred.ROUTE] & Route.UNDEFINED:
        pred = db.cells[pred + Pred.TARGET]
    return pred


def _is_library(db: Database, pred: int) -> bool:
    module = db.cells[pred + Pred.MODULE]
    return module == Atom.SYSTEM or db.name(module).startswith("$")


def predicate_property(m: Machine) -> int:
    db, head, wanted = m.db, strip_module(m, m.stack[0]), call_arg(m, 1)
    functor, kind = functor_of(m, head), functor_of(m, wanted)
    if functor == 0 or kind == 0 or head == Atom.NIL or has_functor(m, head, Atom.COLON, 2):
        return FastPath.DEFER
    pred = _resolved(db, db.record(m.module, functor)) if functor >> 32 <= Register.MAX_ARITY else 0
    if pred == 0:
        return FastPath.DEFER
    name: str = db.name(functor_name(kind))
    has_clauses: bool = not (_is_library(db, pred) or db.cells[pred + Pred.ROUTE] & Route.BUILTIN)
    if kind >> 32 == 1 and name == "number_of_clauses":
        count = db.cells[pred + Pred.LIVE] << 3 | Tag.INT
        return has_clauses and unify(m, argument(m, wanted, 0), count)
    if kind >> 32:
        return FastPath.DEFER
    if name in ("built_in", "system"):
        return _is_library(db, pred)
    if name in ("defined", "visible"):
        return 1
    if name == "interpreted":
        return has_clauses
    if name == "dynamic":
        return 1 if has_clauses and db.host.linker.is_dynamic(pred) else 0
    return FastPath.DEFER


def current_predicate(m: Machine) -> int:
    indicator = strip_module(m, m.stack[0])
    if not has_functor(m, indicator, Atom.DIVIDE, 2) or m.module != Atom.USER:
        return FastPath.DEFER
    name, arity = argument(m, indicator, 0), argument(m, indicator, 1)
    if name & 7 != Tag.ATOM or name == Atom.NIL or arity & 7 != Tag.INT:
        return FastPath.DEFER
    if not 0 <= arity >> 3 <= Register.MAX_ARITY:
        return FastPath.DEFER
    record = m.db.record(m.module, make_functor(name, arity >> 3))
    pred = _resolved(m.db, record)
    if pred != 0 and not _is_library(m.db, pred):
        return 1
    if m.db.cells[record + Pred.TARGET] or m.db.host.has_library_home(m.db.name(name), arity >> 3):
        return FastPath.DEFER
    return 0
