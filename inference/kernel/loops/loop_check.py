"""The loop check: give each call to pure recursive rules one meaning, whether or not it ends.

A root (see `watch`) starts depth first, and goes on until the first *sign*: a repeated answer, or a
call or a return that repeats one of a sample. An endless search is sure to show one. There a trial
(see `pruning`) finds out whether the search ends, which settles its `Mode`:

    it never ends           the root starts again from tables, less the answers that it has given
    it ends, and is quiet   at a sign of a repeated derivation, it starts again without any
    otherwise               it goes on as it is

The signs depend only on the program and the goal, and so the order of the answers does too.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import argument, first_argument, new_binary
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import (
        Boot,
        Choice,
        Mode,
        Position,
        Pred,
        Resume,
        Route,
        Sampling,
        Verdict,
    )
    from inference.kernel.goals import current_goal, enter_library, qualified_goal, strip_module
    from inference.kernel.loops.pruning import call_in_trial, call_pruned, end_trial, known_verdict
    from inference.kernel.loops.short_proofs import shorten_proof
    from inference.kernel.loops.watch import (
        Watch,
        enclosing_frame,
        fingerprint,
        is_last_frame,
        is_new,
        is_quiet,
        is_same_component,
        leave_choices,
        open_frame,
        open_last_frame,
        open_watch,
        root_as_called,
        watch_at,
        watch_of,
    )
    from inference.kernel.machine import Machine, call_arg, pop_choice, push_choice, restore
    from inference.kernel.relations.calls import call_bottom_up, count_bottom_up
    from inference.kernel.tabling.resolution import call_tabled
    from inference.kernel.terms.traversal import is_ground, variant_hash
    from inference.kernel.unknown_values import mentions_unknown


def call_with_loop_check(m: Machine, pred: int) -> int:
    """Return the address that answers the call in the registers, or 0 to run its clauses."""
    around = enclosing_frame(m, pred)
    position = m.side_result
    if around and position == Position.IN_TABLE:
        return _call_from_tables(m, pred)
    watch = watch_of(m, around) if around else None
    if watch is None or not (is_same_component(m, around, pred) or _takes_in_others(m, watch)):
        return _call_root(m, pred)
    is_last: bool = position == Position.LAST
    if watch.mode == Mode.FROM_TABLES:
        return _call_from_tables(m, pred)
    if watch.mode == Mode.TRIAL:
        return call_in_trial(m, watch, pred, around, is_last)
    if watch.mode == Mode.PRUNED and (address := _show_repeats_if_seen(m, watch)):
        return address
    if watch.mode == Mode.PRUNED:
        return call_pruned(m, watch, pred, around, is_last)
    goal: int = Atom.NIL
    if watch.mode == Mode.WATCHING:
        watch.steps += 1
        is_looked_at: bool = watch.steps & Sampling.SAMPLE_MASK == 0 or (
            watch.steps > Sampling.SHORT_SEARCH and watch.sampled_parts < Sampling.CHEAP_PARTS
        )
        if is_looked_at or not is_last:
            goal = current_goal(m, pred)
        if is_looked_at and _is_sign(m, watch, goal, 0) and (address := _decide(m, watch, pred)):
            return address
    elif watch.mode == Mode.QUIET:
        watch.steps += 1
        if watch.steps & Sampling.SAMPLE_MASK == 0 or not is_last:
            goal = current_goal(m, pred)
        if watch.steps & Sampling.SAMPLE_MASK == 0:
            step = new_binary(m, Atom.MINUS, m.stack[around - 2], goal) if is_last else goal
            if _is_sign(m, watch, step, 0) and (address := _settle(m, watch)):
                return address
    if is_last:
        open_last_frame(m, watch, pred, around)
    else:
        open_frame(m, watch, pred, goal, Boot.UNWATCH, False)
    return 0


def _call_from_tables(m: Machine, pred: int) -> int:
    return call_bottom_up(m, pred) or call_tabled(m, pred)


def _call_root(m: Machine, pred: int) -> int:
    goal = current_goal(m, pred)
    watch = open_watch(m, pred, Mode.WATCHING)
    open_frame(m, watch, pred, goal, Boot.DELIVER, False)
    if m.db.verdicts and not m.log and _is_flat(m, pred):  # with one answer, it has no order
        watch.verdict = known_verdict(m, goal)
    if watch.verdict != Verdict.LOOPS:
        return 0
    watch.mode = Mode.FROM_TABLES
    return _call_from_tables(m, pred)


def _is_flat(m: Machine, pred: int) -> bool:
    """Tell whether the registers hold only atoms and small integers."""
    number = m.db.cells[pred + Pred.FUNCTOR] >> 32
    while number and call_arg(m, number - 1) & 4:
        number -= 1
    return number == 0


def _takes_in_others(m: Machine, watch: Watch) -> bool:
    """Tell whether calls to lower components are part of a search, or roots of their own."""
    if watch.mode == Mode.WATCHING and not _is_finite(m, watch):
        watch.mode = Mode.UNWATCHED
    return watch.mode != Mode.UNWATCHED


def _is_finite(m: Machine, watch: Watch) -> bool:
    """Tell whether a root leads to only so many different calls and answers."""
    if watch.is_finite or not m.db.cells[watch.pred + Pred.COMPONENT] & 1:
        return True
    goal = root_as_called(m, watch)
    ground = []
    for number in range(m.db.cells[watch.pred + Pred.FUNCTOR] >> 32 if goal else 0):
        ground.append(is_ground(m, argument(m, goal, number)))
    watch.is_finite = goal != 0 and m.db.host.is_finite(watch.pred, tuple(ground))
    return watch.is_finite


def _is_sign(m: Machine, watch: Watch, goal: int, is_return: int) -> bool:
    """Tell whether a step is one of the sample, and add it if its turn has come."""
    key = variant_hash(m, goal, Sampling.LARGEST)
    if key == 0:
        watch.mode = Mode.UNWATCHED
        return False
    watch.sampled_parts = m.side_result
    if watch.seen is None:
        watch.seen = set()
    if watch.steps & Sampling.SAMPLE_MASK:
        return key - is_return in watch.seen
    return not is_new(m, watch.seen, key - is_return)


def _decide(m: Machine, watch: Watch, pred: int) -> int:
    """Act on a sign, at a call to `pred` or else at a return. Return 0 to go on with that."""
    if watch.verdict == Verdict.UNTRIED:
        goal = root_as_called(m, watch) if _is_finite(m, watch) else 0
        watch.verdict = known_verdict(m, goal) if goal else Verdict.UNKNOWN
        if watch.verdict == Verdict.UNTRIED:
            watch.verdict = Verdict.UNKNOWN  # unless the trial comes to its end
            m.stack[2] = qualified_goal(m, pred) if pred else Atom.TRUE
            m.stack[0] = new_binary(m, Atom.COLON, m.db.cells[watch.pred + Pred.MODULE], goal)
            m.stack[1] = watch.place << 3 | Tag.INT
            return enter_library(m, Atom.LOOPING, 3)
    return _settle(m, watch)


def follow_verdict(m: Machine) -> bool:
    """`'$follow_verdict'(Watch)` acts on the verdict of a trial."""
    m.next = _settle(m, watch_at(m, call_arg(m, 0) >> 3)) or Boot.SUCCEED
    return True


def _settle(m: Machine, watch: Watch) -> int:
    if watch.verdict == Verdict.UNKNOWN or m.cleanup > watch.choice:
        watch.mode = Mode.UNWATCHED
    elif watch.verdict == Verdict.LOOPS:
        return _count_at_once(m, watch) or _restart(m, watch, Mode.FROM_TABLES)
    elif watch.steps > Sampling.SHORT_SEARCH:
        # A table merges the conditions of an answer's derivations, and a list must have them apart.
        is_exact: bool = not (watch.has_guessed and m.bag_mark)
        if not (is_quiet(m, watch) and is_exact) or m.log & 7 == Tag.INT:
            watch.mode = Mode.STANDARD
        elif watch.mode == Mode.WATCHING:
            watch.mode = Mode.QUIET
        else:
            m.has_pruned = True
            return _restart(m, watch, Mode.PRUNED)
        watch.given = watch.seen = None
    return 0


def announce_count(m: Machine) -> bool:
    """`'$counted'(Goal, total(Count))` says that a goal's answers will only be counted there."""
    goal, total = strip_module(m, m.stack[0]), call_arg(m, 1)
    if m.log or m.coroutining or goal & 7 != Tag.STRUCT or total & 7 != Tag.STRUCT:
        return True
    pred = m.db.record(m.module, m.cells[goal >> 3])
    if m.db.cells[pred + Pred.ROUTE] & Route.UNDEFINED:
        pred = m.db.cells[pred + Pred.TARGET]
    if pred and m.db.cells[pred + Pred.ROUTE] & (Route.WATCHED | Route.UNANALYSED):
        m.stack[0] = total
        choice = push_choice(m, Resume.COUNTED, 1)
        m.choices[choice + Choice.FIRST] = pred
    return True


def _count_at_once(m: Machine, watch: Watch) -> int:
    """Count a looping root's answers in their relation. Return 0 if they have to be given."""
    below = m.choices[watch.choice + Choice.PREVIOUS]
    is_counted: bool = m.choices[below + Choice.KIND] == Resume.COUNTED
    if not is_counted or m.choices[below + Choice.FIRST] != watch.pred:
        return 0
    leave_choices(m, watch.choice)
    restore(m)
    rows = count_bottom_up(m, watch.pred)
    if rows < 0:
        return 0
    m.cells[first_argument(m.choices[below + Choice.CHOICE_SIZE])] = rows << 3 | Tag.INT
    _close(m, watch)
    return Boot.BACKTRACK


def _restart(m: Machine, watch: Watch, mode: int) -> int:
    """Return the address that calls a root again."""
    leave_choices(m, watch.choice)
    restore(m)
    watch.mode, watch.seen, watch.tables = mode, None, None
    open_frame(m, watch, watch.pred, current_goal(m, watch.pred), Boot.DELIVER, False)
    m.predicate = watch.pred
    return Boot.ENTER


def _show_repeats_if_seen(m: Machine, watch: Watch) -> int:
    """Stop pruning if the latest answer has changed something. Return 0 to go on from here.

    The repeats that were left out came before that answer, unless tables have left out later ones.
    Then the search must start again, and catch up.
    """
    if is_quiet(m, watch):
        return 0
    if watch.tables is not None and m.cleanup <= watch.choice:
        return _restart(m, watch, Mode.CATCHING_UP)
    watch.mode, watch.given, watch.seen = Mode.STANDARD, None, None
    return 0


def leave_root(m: Machine) -> int:
    """Backtrack into a ROOT choice point."""
    watch = watch_at(m, m.choices[m.choice + Choice.FIRST])
    if watch.mode == Mode.TRIAL:
        return end_trial(m, watch, Verdict.ENDS)
    if watch.mode == Mode.PRUNED and (address := _show_repeats_if_seen(m, watch)):
        return address
    _close(m, watch)
    return Boot.BACKTRACK


def _close(m: Machine, watch: Watch) -> None:
    while len(m.watches) > watch.place:
        m.watches.pop()
    pop_choice(m)


def deliver(m: Machine) -> int:
    """Return from a watched call, and give the address at which to go on."""
    is_root: bool = m.continuation == Boot.DELIVER
    watch = watch_of(m, m.frame) if is_root or not is_last_frame(m, m.frame) else None
    if watch is not None:
        goal = m.stack[m.frame - 2]
        if address := _answer(m, watch, goal) if is_root else _return(m, watch, goal):
            return address
    m.continuation = m.stack[m.frame + 1]
    m.frame = m.stack[m.frame]
    return Boot.SUCCEED


def _return(m: Machine, watch: Watch, goal: int) -> int:
    if watch.mode != Mode.WATCHING and watch.mode != Mode.QUIET:
        return 0
    watch.steps += 1
    is_sign: bool = watch.steps & Sampling.SAMPLE_MASK == 0 and _is_sign(m, watch, goal, 1)
    return _decide(m, watch, 0) if is_sign else 0


def _answer(m: Machine, watch: Watch, goal: int) -> int:
    """Return 0 if the caller is to get a root's answer, or else the address to run instead."""
    if watch.mode == Mode.TRIAL:
        return Boot.BACKTRACK
    if watch.mode == Mode.PRUNED and (address := _show_repeats_if_seen(m, watch)):
        return address
    is_plain: bool = watch.mode == Mode.STANDARD or watch.mode == Mode.FROM_TABLES
    keeps_proof: bool = m.log == 0 or is_plain or _is_given(m, watch, goal)
    is_final: bool = watch.choice == m.choice and watch.tables is None
    if watch.mode == Mode.QUIET and not is_quiet(m, watch):
        watch.mode, watch.seen = Mode.STANDARD, None
    if watch.mode == Mode.WATCHING or watch.mode == Mode.PRUNED:
        if not (is_final and watch.given is None) and (address := _note_answer(m, watch, goal)):
            return address
    elif watch.mode == Mode.QUIET:
        if address := _return(m, watch, goal):
            return address
    elif watch.given and _was_given(m, watch, goal):
        return Boot.BACKTRACK
    if watch.steps and not keeps_proof:
        shorten_proof(m, watch, goal)
    if is_final:
        _close(m, watch)
    return 0


def _is_given(m: Machine, watch: Watch, goal: int) -> bool:
    return watch.given is not None and fingerprint(m, goal, True) in watch.given


def _note_answer(m: Machine, watch: Watch, goal: int) -> int:
    """Act on an answer if it repeats another, or may do so for some unknown values."""
    if watch.given is None:
        watch.given = set()
    key = watch.latest = fingerprint(m, goal, True)
    is_firm: bool = m.condition == m.choices[watch.choice + Choice.CONDITION]
    if watch.mode == Mode.PRUNED:
        is_repeat: bool = not is_new(m, watch.given, key) if is_firm else key in watch.given
        return Boot.BACKTRACK if is_repeat and key else 0
    if key == 0:
        watch.mode = Mode.UNWATCHED
        return 0
    is_sure: bool = is_firm and not (m.has_unknowns and mentions_unknown(m, goal))
    if is_sure and is_new(m, watch.given, key):
        return 0
    return _decide(m, watch, 0)


def _was_given(m: Machine, watch: Watch, goal: int) -> bool:
    """Tell whether a search that has started again is repeating what it gave before."""
    assert watch.given is not None
    if watch.mode != Mode.FROM_TABLES and watch.mode != Mode.CATCHING_UP:
        return False
    key = fingerprint(m, goal, True)
    is_given: bool = key in watch.given
    if watch.mode == Mode.FROM_TABLES:
        watch.given.discard(key)
    elif key == watch.latest or not is_given:
        watch.mode, watch.given = Mode.STANDARD, None
    return is_given
