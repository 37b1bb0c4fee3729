"""The instruction loop, which runs compiled clauses (see `Op`).

`p` is the address of the instruction. `s` is the address of the next argument of the current
structure, which is being built while `writing`. To fail is to jump to `Boot.BACKTRACK`.

Some small functions of `area` and `machine` are repeated here, since a call into another module is
not inlined.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import box_kind, index_key
    from inference.kernel.arithmetic.evaluation import apply, compare_values, evaluate
    from inference.kernel.builtins.clauses import match_fact, start_rule
    from inference.kernel.clauses.exact_decimals import make_exact
    from inference.kernel.clauses.selection import clashes
    from inference.kernel.conditions import narrow_choice
    from inference.kernel.constants.cells import Atom, Order, Tag
    from inference.kernel.constants.instructions import Op, Register
    from inference.kernel.constants.layout import (
        Boot,
        Choice,
        Clause,
        ClauseList,
        Pred,
        Resume,
        Route,
        Status,
    )
    from inference.kernel.coroutining import ask_unifiable, try_unifying
    from inference.kernel.database import Database
    from inference.kernel.dispatch import before_cut, dispatch, retry
    from inference.kernel.loops.loop_check import deliver
    from inference.kernel.machine import Machine, push_choice, restore, unify, unknown_symbol
    from inference.kernel.proof_log import as_it_stands, doubt_mark, note
    from inference.kernel.proof_steps import close_step
    from inference.kernel.safepoint import run_safepoint
    from inference.kernel.tabling.resolution import add_answer
    from inference.kernel.terms.copying import unpack_term
    from inference.kernel.terms.standard_order import compare
    from inference.kernel.unknown_values import fork_on_test, fork_on_type, mentions_unknown


def _register(m: Machine, db: Database, at: int) -> int:
    """Return where in the stack the register lies that the operand `at` names."""
    return db.cells[at] + (m.frame & (db.cells[at] >> 63))


def _get(m: Machine, db: Database, at: int) -> int:
    return m.stack[_register(m, db, at)]


def _put(m: Machine, db: Database, at: int, cell: int) -> None:
    m.stack[_register(m, db, at)] = cell


def _deref(m: Machine, cell: int) -> int:
    while cell & 7 == Tag.REF:
        value = m.cells[cell >> 3]
        if value == cell:
            break
        cell = value
    return cell


def _value(m: Machine, db: Database, at: int) -> int:
    return _deref(m, _get(m, db, at))


def _bind(m: Machine, variable: int, value: int) -> None:
    m.cells[variable >> 3] = value
    if variable >> 3 < m.boundary:
        m.trail[m.trail_top] = variable >> 3
        m.trail_top += 1


def _match(m: Machine, cell: int, constant: int) -> bool:
    """Unify a cell with one that is not a variable and has no parts."""
    cell = _deref(m, cell)
    if cell & 7 != Tag.REF:
        return cell == constant
    _bind(m, cell, constant)
    return True


def _unify(m: Machine, left: int, right: int) -> bool:
    right = _deref(m, right)
    if right & 4:
        return _match(m, left, right)
    left = _deref(m, left)
    if left & 7 == Tag.REF and right & 7 != Tag.REF:
        _bind(m, left, right)
    elif right & 7 == Tag.REF and left & 7 != Tag.REF:
        _bind(m, right, left)
    else:
        return unify(m, left, right)
    return True


def _both_small(left: int, right: int) -> bool:
    return ((left ^ Tag.INT) | (right ^ Tag.INT)) & 7 == 0


def _add(m: Machine, left: int, right: int, sign: int) -> int:
    total = (left >> 3) + sign * (right >> 3)
    if _both_small(left, right) and ((total >> 60) + 1) >> 1 == 0:
        return total << 3 | Tag.INT
    name: int = Atom.PLUS if sign > 0 else Atom.MINUS
    return apply(m, _functor(name, 2), left, right)


def _apply(m: Machine, functor: int, left: int, right: int) -> int:
    """Multiply or divide two natural numbers of 30 bits here, and leave all else to `apply`."""
    if _both_small(left, right) and (left | right) >> 33 == 0 and right >> 3:
        if functor == _functor(Atom.TIMES, 2):
            return (left >> 3) * (right >> 3) << 3 | Tag.INT
        if functor == _functor(Atom.MOD, 2):
            return (left >> 3) % (right >> 3) << 3 | Tag.INT
        if functor == _functor(Atom.QUOTIENT, 2):
            return (left >> 3) // (right >> 3) << 3 | Tag.INT
    return apply(m, functor, left, right)


def _functor(name: int, arity: int) -> int:
    return arity << 32 | name + 2


def _compare(m: Machine, db: Database, at: int, left: int, right: int) -> int:
    """Return where the comparison of numbers at an address goes on."""
    if _both_small(left, right):
        return _jump(db, at, 1 << ((left >= right) + (left > right)))
    if m.has_unknowns and (mentions_unknown(m, left) or mentions_unknown(m, right)):
        return fork_on_test(m, at, left, right)
    return _jump(db, at, compare_values(m, left, right))


def _order(m: Machine, db: Database, at: int, left: int, right: int) -> int:
    """Return where the comparison of terms at an address goes on."""
    outcome = compare(m, left, right)
    if m.has_unknowns and (mentions_unknown(m, left) or mentions_unknown(m, right)):
        return fork_on_test(m, at, left, right)
    return _jump(db, at, outcome)


def _jump(db: Database, at: int, outcome: int) -> int:
    return at + 6 if outcome & db.cells[at + 3] else db.cells[at + 4]


def _cut(m: Machine, choice: int) -> None:
    m.choice = choice
    m.boundary = m.choices[choice + Choice.HEAP] | m.coroutining


def _set_barrier(m: Machine, choice: int) -> None:
    m.stack[Register.CUT_BARRIER + 0] = choice << 3 | Tag.BARRIER  # Cython indexes by no bare enum


def _leave(m: Machine) -> None:
    m.continuation = m.stack[m.frame + 1]
    m.frame = m.stack[m.frame]


def _proceed(m: Machine) -> int:
    address = run_safepoint(m, 0) if m.top > m.alarm else 0
    return address if address else m.continuation


def _seek(db: Database, at: int, until: int, key: int, generation: int) -> int:
    """Return the first place from `at` on with a clause that may match a first argument's key."""
    while at < until:
        clause = db.cells[at]
        if clause < 0:
            at = -clause
        elif (
            db.cells[clause + Clause.KEY] == key or db.cells[clause + Clause.KEY] == 0 or key == 0
        ) and db.cells[clause + Clause.DIED] > generation:
            break
        else:
            at += 1
    return at


def _skip_clashing(
    m: Machine, db: Database, at: int, until: int, key: int, mask: int, born: int
) -> int:
    """Pass over the clauses from `at` on that clash with the other arguments."""
    while at < until and clashes(m, db, db.cells[at], mask):
        at = _seek(db, at + 1, until, key, born)
    return at


def _scan(m: Machine, db: Database, pred: int) -> int:
    """Start the first of a few clauses that may match, with a choice point if another may."""
    key = 0
    if db.cells[pred + Pred.MASK] & 1:
        key = _deref(m, m.stack[0])
        if key & 4:
            pass
        elif key & 7 == Tag.LIST or key & 7 == Tag.REF:
            key &= 7
        else:
            key = m.cells[key >> 3] if key & 7 == Tag.STRUCT else index_key(m, key)
    until = db.cells[pred + ClauseList.END]
    at = _seek(db, db.cells[pred + ClauseList.START], until, key, db.generation)
    if at >= until:
        return Boot.BACKTRACK
    _set_barrier(m, m.choice)
    m.clause = db.cells[at]
    at = _seek(db, at + 1, until, key, db.generation)
    if at < until:
        _branch(m, db, pred, at, key)
    return db.cells[m.clause + Clause.CODE]


def _bound_arguments(m: Machine, mask: int) -> int:
    """Return those of the arguments in `mask` that have values, since only they can clash."""
    number = 1
    one = 1
    while mask >> number:
        if mask >> number & 1 and _deref(m, m.stack[number]) & 7 == Tag.REF:
            mask ^= one << number
        number += 1
    return mask


def _branch(m: Machine, db: Database, pred: int, at: int, key: int) -> None:
    """Rule out clauses by the other arguments, and push a choice point if more than one remains."""
    until = db.cells[pred + ClauseList.END]
    mask = _bound_arguments(m, db.cells[pred + Pred.MASK] & ~1)
    while mask and at < until and clashes(m, db, m.clause, mask):
        m.clause = db.cells[at]
        at = _seek(db, at + 1, until, key, db.generation)
    if mask:
        at = _skip_clashing(m, db, at, until, key, mask, db.generation)
    if at < until:
        choice = push_choice(m, Resume.NEXT_CLAUSE, db.cells[pred + Pred.FUNCTOR] >> 32)
        m.choices[choice + Choice.GENERATION] = db.generation
        m.choices[choice + Choice.AT] = at
        m.choices[choice + Choice.UNTIL] = until
        m.choices[choice + Choice.FIRST] = key
        m.choices[choice + Choice.SECOND] = mask


def _enter(m: Machine, db: Database, pred: int) -> int:
    """Make a call that `_is_slow`. One that only follows a link avoids `dispatch`."""
    if m.fuel >= 0 and m.top <= m.alarm and db.cells[pred + Pred.ROUTE] == Route.UNDEFINED:
        target = db.cells[pred + Pred.TARGET]
        if target and db.cells[target + Pred.ROUTE] == 0:
            m.predicate = target
            return _scan(m, db, target)
    return dispatch(m, db, pred)


def _is_slow(m: Machine, db: Database, pred: int) -> bool:
    """Count an inference, and tell whether it takes more than a scan of the clauses."""
    m.fuel -= 1
    return m.fuel < 0 or m.top > m.alarm or db.cells[pred + Pred.ROUTE] != 0


def _call(m: Machine, db: Database, at: int) -> int:
    pred = db.cells[at + 1]
    if not _is_slow(m, db, pred):
        return _scan(m, db, pred)
    if not db.cells[pred + Pred.LOCKED]:
        m.site = at
    return _enter(m, db, pred)


def _next_clause(m: Machine, db: Database) -> int:
    choice = m.choice
    until = m.choices[choice + Choice.UNTIL]
    key = m.choices[choice + Choice.FIRST]
    generation = m.choices[choice + Choice.GENERATION]
    m.clause = db.cells[m.choices[choice + Choice.AT]]
    _set_barrier(m, m.choices[choice + Choice.PREVIOUS])
    at = _seek(db, m.choices[choice + Choice.AT] + 1, until, key, generation)
    if m.choices[choice + Choice.SECOND]:
        at = _skip_clashing(m, db, at, until, key, m.choices[choice + Choice.SECOND], generation)
    if at < until:
        m.choices[choice + Choice.AT] = at
    else:
        _cut(m, m.choices[choice + Choice.PREVIOUS])
    return db.cells[m.clause + Clause.CODE]


def run(m: Machine, p: int) -> int:
    """Run from an address until the query answers, fails or throws, and return the `Status`."""
    db = m.db
    s = pred = 0
    writing = False
    try:
        while True:
            op = db.cells[p]
            if op == Op.MOVE:
                _put(m, db, p + 1, _get(m, db, p + 2))
                p += 3
            elif op == Op.MOVE_TWO:
                _put(m, db, p + 1, _get(m, db, p + 2))
                _put(m, db, p + 3, _get(m, db, p + 4))
                p += 5
            elif op == Op.PUT_CONSTANT:
                _put(m, db, p + 1, db.cells[p + 2])
                p += 3
            elif op == Op.PUT_VARIABLE:
                cell = m.cells[m.top] = m.top << 3
                m.top += 1
                _put(m, db, p + 1, cell)
                _put(m, db, p + 2, cell)
                p += 3
            elif op == Op.PUT_STRUCTURE:
                s = m.top + 1
                m.cells[m.top] = db.cells[p + 2]
                _put(m, db, p + 1, m.top << 3 | Tag.STRUCT)
                m.top = s + (db.cells[p + 2] >> 32)
                writing = True
                p += 3
            elif op == Op.PUT_LIST:
                s = m.top
                m.top += 2
                _put(m, db, p + 1, s << 3 | Tag.LIST)
                writing = True
                p += 2
            elif op == Op.PUT_PAIR:
                m.cells[m.top] = _get(m, db, p + 2)
                m.cells[m.top + 1] = _get(m, db, p + 3)
                _put(m, db, p + 1, m.top << 3 | Tag.LIST)
                m.top += 2
                p += 4
            elif op == Op.PUT_TERM:
                s = unpack_term(m, db, db.cells[p + 2], db.cells[p + 3])
                if db.cells[p + 4] <= db.floats_until:
                    make_exact(m, s)
                _put(m, db, p + 1, m.cells[s])
                p += 5
            elif op == Op.GET_CONSTANT:
                p = p + 3 if _match(m, _get(m, db, p + 1), db.cells[p + 2]) else Boot.BACKTRACK
            elif op == Op.GET_VALUE:
                p = p + 3 if _unify(m, _get(m, db, p + 1), _get(m, db, p + 2)) else Boot.BACKTRACK
            elif op == Op.GET_STRUCTURE:
                cell = _value(m, db, p + 1)
                writing = cell & 7 == Tag.REF
                if writing:
                    s = m.top + 1
                    m.cells[m.top] = db.cells[p + 2]
                    _bind(m, cell, m.top << 3 | Tag.STRUCT)
                    m.top = s + (db.cells[p + 2] >> 32)
                    p += 3
                elif cell & 7 == Tag.STRUCT and m.cells[cell >> 3] == db.cells[p + 2]:
                    s = (cell >> 3) + 1
                    p += 3
                else:
                    p = Boot.BACKTRACK
            elif op == Op.GET_LIST:
                cell = _value(m, db, p + 1)
                writing = cell & 7 == Tag.REF
                s = cell >> 3
                if writing:
                    s = m.top
                    m.top += 2
                    _bind(m, cell, s << 3 | Tag.LIST)
                p = p + 2 if writing or cell & 7 == Tag.LIST else Boot.BACKTRACK
            elif op == Op.GET_PAIR:
                cell = _value(m, db, p + 1)
                s = cell >> 3
                if cell & 7 == Tag.REF:
                    s = m.top
                    m.top += 2
                    m.cells[s] = s << 3
                    m.cells[s + 1] = (s + 1) << 3
                    _bind(m, cell, s << 3 | Tag.LIST)
                elif cell & 7 != Tag.LIST:
                    p = Boot.BACKTRACK
                    continue
                _put(m, db, p + 2, m.cells[s])
                _put(m, db, p + 3, m.cells[s + 1])
                p += 4
            elif op == Op.GET_TAIL:
                cell = _value(m, db, p + 1)
                s = cell >> 3
                if cell & 7 == Tag.REF:
                    s = m.top
                    m.top += 2
                    m.cells[s] = _get(m, db, p + 2)
                    m.cells[s + 1] = (s + 1) << 3
                    _bind(m, cell, s << 3 | Tag.LIST)
                elif cell & 7 != Tag.LIST or not _unify(m, m.cells[s], _get(m, db, p + 2)):
                    p = Boot.BACKTRACK
                    continue
                _put(m, db, p + 3, m.cells[s + 1])
                p += 4
            elif op == Op.UNIFY_VARIABLE:
                if writing:
                    m.cells[s] = s << 3
                _put(m, db, p + 1, m.cells[s])
                s += 1
                p += 2
            elif op == Op.UNIFY_VALUE:
                cell = _get(m, db, p + 1)
                if writing:
                    m.cells[s] = cell
                p = p + 2 if writing or _unify(m, m.cells[s], cell) else Boot.BACKTRACK
                s += 1
            elif op == Op.UNIFY_CONSTANT:
                if writing:
                    m.cells[s] = db.cells[p + 1]
                p = p + 2 if writing or _match(m, m.cells[s], db.cells[p + 1]) else Boot.BACKTRACK
                s += 1
            elif op == Op.UNIFY_VOID:
                if writing:
                    m.cells[s] = s << 3
                s += 1
                p += 1
            elif op == Op.ADD:
                _put(m, db, p + 1, _add(m, _value(m, db, p + 2), _value(m, db, p + 3), 1))
                p += 4
            elif op == Op.ADD_CONSTANT:
                _put(m, db, p + 1, _add(m, _value(m, db, p + 2), db.cells[p + 3], 1))
                p += 4
            elif op == Op.SUBTRACT:
                _put(m, db, p + 1, _add(m, _value(m, db, p + 2), _value(m, db, p + 3), -1))
                p += 4
            elif op == Op.APPLY:
                cell = _apply(m, db.cells[p + 4], _value(m, db, p + 2), _value(m, db, p + 3))
                _put(m, db, p + 1, cell)
                p += 5
            elif op == Op.EVALUATE:
                _put(m, db, p + 1, evaluate(m, _get(m, db, p + 2)))
                p += 3
            elif op == Op.COMPARE:
                p = _compare(m, db, p, _value(m, db, p + 1), _value(m, db, p + 2))
            elif op == Op.COMPARE_CONSTANT:
                p = _compare(m, db, p, _value(m, db, p + 1), db.cells[p + 2])
            elif op == Op.ORDER:
                p = _order(m, db, p, _get(m, db, p + 1), _get(m, db, p + 2))
            elif op == Op.EXPECT:
                cell = _value(m, db, p + 1)
                if cell & 7 == Tag.REF and m.has_unknowns and unknown_symbol(m, cell):
                    p = fork_on_test(m, p, cell, db.cells[p + 2])
                else:
                    p = _jump(db, p, Order.SAME if cell == db.cells[p + 2] else Order.UNORDERED)
            elif op == Op.TYPE:
                cell = _value(m, db, p + 1)
                outcome = cell & 7 if cell != Atom.NIL else 12
                if outcome == Tag.BOX:
                    outcome = 8 + (box_kind(m, cell) >> 3)
                elif outcome == Tag.REF and m.has_unknowns and unknown_symbol(m, cell):
                    p = fork_on_type(m, p, cell)
                    continue
                p = p + 5 if db.cells[p + 2] >> outcome & 1 else db.cells[p + 3]
            elif op == Op.UNIFIABLE:
                cell = try_unifying(m, _get(m, db, p + 2), _get(m, db, p + 3), False)
                if cell and m.coroutining:
                    to = _register(m, db, p + 1)
                    p = ask_unifiable(m, to, _get(m, db, p + 2), _get(m, db, p + 3), p + 5)
                else:
                    _put(m, db, p + 1, cell if cell else Atom.FALSE)
                    p += 5
            elif op == Op.ALLOCATE:
                s = max(m.frame + 2, m.choices[m.choice + Choice.FLOOR]) + db.cells[p + 1]
                if s > m.stack_limit:
                    m.grow_stack(s)
                m.stack[s] = m.frame
                m.stack[s + 1] = m.continuation
                m.frame = s
                p += 2
            elif op == Op.CALL:
                m.continuation = p + 3
                p = _call(m, db, p)
            elif op == Op.LAST_CALL:
                _leave(m)
                p = _call(m, db, p)
            elif op == Op.EXECUTE:
                p = _call(m, db, p)
            elif op == Op.ENTER:
                pred = m.predicate
                p = _enter(m, db, pred) if _is_slow(m, db, pred) else _scan(m, db, pred)
            elif op == Op.SCAN:
                p = _scan(m, db, m.predicate)
            elif op == Op.RETURN:
                _leave(m)
                p = _proceed(m)
            elif op == Op.PROCEED:
                p = _proceed(m)
            elif op == Op.JUMP:
                p = db.cells[p + 1]
            elif op == Op.TRY:
                _put(m, db, p + 1, m.choice << 3 | Tag.BARRIER)
                m.continuation = db.cells[p + 2]
                push_choice(m, db.cells[p + 3], 0)
                p += 4
            elif op == Op.LEVEL:
                _put(m, db, p + 1, m.choice << 3 | Tag.BARRIER)
                p += 2
            elif op == Op.CUT:
                s = _value(m, db, p + 1) >> 3
                address = before_cut(m, s, p, p + 3) if m.coroutining or m.cleanup > s else 0
                if address == 0 and m.choice > s:
                    _cut(m, s)
                p = address if address else p + 3
            elif op == Op.SOFT_CUT:
                s = _value(m, db, p + 1) >> 3
                if m.choices[s + Choice.KIND] == Resume.OTHERWISE and not (
                    m.condition and narrow_choice(m, s, m.condition)
                ):
                    m.choices[s + Choice.KIND] = Resume.NOTHING
                    if m.choice == s:
                        _cut(m, m.choices[s + Choice.PREVIOUS])
                p += 2
            elif op == Op.WAKE:
                address = before_cut(m, m.choice, p, p + 2) if m.coroutining else 0
                p = address if address else p + 2
            elif op == Op.RESERVE:
                if m.top > m.limit:
                    m.grow(m.top)
                p += 1
            elif op == Op.NOTE:
                m.cells[m.top] = _get(m, db, p + 1)
                m.cells[m.top + 1] = m.log
                m.log = m.top << 3 | Tag.LIST
                m.top += 2
                p += 2
            elif op == Op.NOTE_COPY:
                note(m, as_it_stands(m, _get(m, db, p + 1)))
                p += 2
            elif op == Op.PUT_MARK:
                _put(m, db, p + 1, doubt_mark(m))
                p += 2
            elif op == Op.CLOSE_STEP:
                close_step(m)
                _leave(m)
                p = _proceed(m)
            elif op == Op.FAIL:
                outcome = restore(m)
                if outcome == Resume.NEXT_CLAUSE:
                    p = _next_clause(m, db)
                elif outcome == Resume.BRANCH or outcome == Resume.OTHERWISE:
                    _cut(m, m.choices[m.choice + Choice.PREVIOUS])
                    p = m.continuation
                elif outcome == Resume.BOTTOM:
                    return Status.FAILED
                else:
                    p = retry(m, db, outcome)
            elif op == Op.MATCH:
                p = _proceed(m) if match_fact(m, db, m.clause) else Boot.BACKTRACK
            elif op == Op.COMPILE:
                p = start_rule(m, db, m.clause)
            elif op == Op.ADD_ANSWER:
                add_answer(m)
                p = Boot.BACKTRACK
            elif op == Op.DELIVER:
                p = deliver(m)
            else:
                return Status.ANSWERED if op == Op.ANSWER else Status.THREW
    except BaseException:
        m.fault = p
        raise
