"""The builtins that steer the search: control constructs, exceptions, findall/3 and between/3.

A CATCH choice point saves the catcher, the recovery and a variable that is bound while the goal has
exited. It keeps the mark of the innermost findall in FIRST, and in SECOND the condition under
which its goal has thrown something while going on under others. A CLEANUP choice point saves its
handler, and keeps the next older one and the mark.

The solutions of a findall lie in `m.bag` as one packed list, after a `Bag` header. Each is
a head, which is the root of its own packed term, and a tail.
"""

import cython

from inference.errors import instantiation_error, type_error

if not cython.compiled:
    from inference.kernel.area import (
        claim,
        first_argument,
        new_binary,
        new_compound,
        new_variable,
        push,
    )
    from inference.kernel.conditions import doubt_negations, either, exited, narrow_choices
    from inference.kernel.constants.cells import Atom, Tag, Worlds
    from inference.kernel.constants.layout import Bag, Boot, Choice, Resume
    from inference.kernel.coroutining import try_unifying
    from inference.kernel.goals import convert_body, current_goal, enter_library, strip_module
    from inference.kernel.loops.watch import note_lasting
    from inference.kernel.machine import (
        Machine,
        bind,
        call_arg,
        cut_to,
        pop_choice,
        push_choice,
        restore,
        unify,
    )
    from inference.kernel.proof_log import is_recording, note
    from inference.kernel.tabling.scheduling import abandon
    from inference.kernel.terms.conversion import culprit
    from inference.kernel.terms.copying import pack_term, unpack_term
    from inference.kernel.unknown_values import make_vague


def construct(m: Machine) -> bool:
    """Run a control construct that was called as a goal, and so is opaque to cut."""
    m.stack[0] = convert_body(m, current_goal(m, m.predicate))
    m.stack[1] = m.module
    m.stack[2] = m.choice << 3 | Tag.BARRIER
    m.next = enter_library(m, Atom.SOLVE, 3)
    return True


def as_body(m: Machine) -> bool:
    """`'$body'(Goal, Module, Body)` splits a goal into its module and a checked clause body."""
    goal = strip_module(m, m.stack[0])
    if goal & 7 == Tag.REF:
        raise instantiation_error()
    return unify(m, m.stack[1], m.module) and unify(m, m.stack[2], convert_body(m, goal))


def split_module(m: Machine) -> bool:
    plain = strip_module(m, m.stack[0])
    return unify(m, m.stack[1], m.module) and unify(m, m.stack[2], plain)


def level(m: Machine) -> bool:
    """`'$level'(Barrier)` gives the newest choice point, for `'$cut'/1`."""
    return unify(m, m.stack[0], m.choice << 3 | Tag.BARRIER)


def cut(m: Machine) -> bool:
    """Cut back to a barrier that may be stale, or no barrier at all."""
    barrier = call_arg(m, 0)
    if barrier & 7 != Tag.BARRIER or barrier < 0:
        raise type_error("barrier", culprit(m.db, m, barrier))
    if m.condition and narrow_choices(m, barrier >> 3):
        return True
    if m.cleanup > barrier >> 3:
        m.next = clean_up(m, current_goal(m, m.predicate))
    else:
        while m.choice > barrier >> 3:
            pop_choice(m)
    return True


def catch(m: Machine) -> bool:
    goal = m.stack[0]
    mark = new_variable(m)
    m.stack[0] = m.stack[1]
    m.stack[1] = m.stack[2]
    m.stack[2] = mark
    choice = push_choice(m, Resume.CATCH, 3)
    m.choices[choice + Choice.FIRST] = m.bag_mark
    m.choices[choice + Choice.SECOND] = Worlds.NEVER
    m.stack[0] = goal
    m.stack[1] = mark
    m.next = enter_library(m, Atom.TRY, 2)
    return True


def exit_catch(m: Machine) -> bool:
    if (
        m.choices[m.choice + Choice.KIND] == Resume.CATCH
        and m.choices[m.choice + Choice.SECOND] == Worlds.NEVER
        and exited(m, m.choice) == call_arg(m, 0)
    ):
        pop_choice(m)
        return True
    return unify(m, m.stack[0], Atom.TRUE)


def leave_catch(m: Machine) -> int:
    """Backtrack into a catch. If its goal may have thrown, recover from an unknown ball."""
    thrown_under = m.choices[m.choice + Choice.SECOND]
    pop_choice(m)
    if thrown_under == Worlds.NEVER:
        return Boot.BACKTRACK
    m.condition = thrown_under
    make_vague(m, m.stack[0])
    return _recover(m)


def _recover(m: Machine) -> int:
    """Call a catch's recovery. What its goal assumed before it threw has left the log."""
    if m.condition and is_recording(m):
        note(m, Atom.DOUBT)
    m.stack[0] = m.stack[1]
    return enter_library(m, Atom.CALL, 1)


def _throw_in_doubt(m: Machine) -> int:
    """Throw `m.ball` under the current condition alone, or return 0 if nothing else is left to try.

    The search goes on for the other values of the unknown cells. Where nothing would catch the
    ball, the query gets an answer that can never be firm.
    """
    ball = m.cells[unpack_term(m, m.ball, 1, m.ball.top)]
    choice = m.choice
    while choice and not (
        m.choices[choice + Choice.KIND] == Resume.CATCH
        and exited(m, choice) & 7 == Tag.REF
        and try_unifying(m, m.choices[choice + Choice.CHOICE_SIZE], ball, False)
    ):
        choice = m.choices[choice + Choice.PREVIOUS]
    if choice == 0:
        doubt_negations(m)
        return Boot.ANSWER
    earlier = m.choices[choice + Choice.SECOND]
    if m.condition == m.choices[choice + Choice.CONDITION] and earlier == Worlds.NEVER:
        return 0
    m.choices[choice + Choice.SECOND] = either(m, earlier, m.condition)
    narrow_choices(m, choice)
    return Boot.BACKTRACK


def throw(m: Machine) -> bool:
    if call_arg(m, 0) & 7 == Tag.REF:
        raise instantiation_error()
    m.ball.top = 1
    pack_term(m, m.stack[0], m.ball, True)
    m.next = throw_ball(m)
    return True


def throw_ball(m: Machine) -> int:
    """Throw `m.ball`, and return the address at which to go on."""
    m.work.top = 1
    drop_bags(m, m.bag_mark)
    return (_throw_in_doubt(m) if m.condition else 0) or unwind(m, True)


def abort(m: Machine) -> bool:
    m.next = unwind(m, False)
    return True


def unwind(m: Machine, catchable: bool) -> int:
    """Pass `m.ball` down the choice points, and return the address at which to go on.

    A clean-up handler on the way is run first, and throws again when it is done.
    """
    m.work.top = 1
    while True:
        choice = m.choice
        kind = m.choices[choice + Choice.KIND]
        if kind == Resume.BOTTOM:
            return Boot.STOP
        if kind == Resume.GENERATOR:
            abandon(m, m.choices[choice + Choice.FIRST])
        if kind == Resume.CLEANUP:
            drop_bags(m, m.choices[choice + Choice.SECOND])
            _forget_exited(m)
            restore(m)
            return clean_up(m, _rethrow(m) if catchable else Atom.ABORT)
        if kind == Resume.CATCH and catchable and exited(m, choice) & 7 == Tag.REF:
            restore(m)
            drop_bags(m, m.choices[choice + Choice.FIRST])
            ball = unpack_term(m, m.ball, 1, m.ball.top)
            if unify(m, m.stack[0], m.cells[ball]):
                pop_choice(m)
                m.collect_at = min(m.collect_at, 2 * m.top + m.limit // 2)
                return _recover(m)
        pop_choice(m)


def _forget_exited(m: Machine) -> None:
    """Disarm the catches whose goals have exited, since undoing bindings would revive them."""
    choice = m.choice
    while choice:
        if m.choices[choice + Choice.KIND] == Resume.CATCH:
            if exited(m, choice) & 7 == Tag.REF:
                break
            m.choices[choice + Choice.KIND] = Resume.NOTHING
        choice = m.choices[choice + Choice.PREVIOUS]


def _rethrow(m: Machine) -> int:
    ball = unpack_term(m, m.ball, 1, m.ball.top)
    goal = new_compound(m, Atom.THROW, 1)
    m.cells[first_argument(goal)] = m.cells[ball]
    return goal


def arm_cleanup(m: Machine) -> bool:
    """`'$arm_cleanup'(Handler, Barrier)` pushes a choice point that holds a clean-up handler."""
    choice = push_choice(m, Resume.CLEANUP, 1)
    m.choices[choice + Choice.FIRST] = m.cleanup
    m.choices[choice + Choice.SECOND] = m.bag_mark
    m.cleanup = choice
    return unify(m, m.stack[1], choice << 3 | Tag.BARRIER)


def exit_cleanup(m: Machine) -> bool:
    """Run the handler behind a barrier if its goal has left no choice point."""
    if m.cleanup == m.choice and m.choice and call_arg(m, 0) == m.choice << 3 | Tag.BARRIER:
        m.next = clean_up(m, Atom.EXIT)
    return True


def clean_up(m: Machine, then: int) -> int:
    """Cut away the newest clean-up handler, and return the address that runs it and then `then`."""
    choice = m.cleanup
    m.cleanup = m.choices[choice + Choice.FIRST]
    m.stack[0] = m.choices[choice + Choice.CHOICE_SIZE]
    m.stack[1] = then
    cut_to(m, m.choices[choice + Choice.PREVIOUS])
    return enter_library(m, Atom.CLEAN_UP, 2)


def open_bag(m: Machine) -> bool:
    """Start a findall's list."""
    mark = claim(m.bag, Bag.BAG_SIZE)
    m.bag.cells[mark + Bag.OUTER_BAG] = m.bag_mark
    m.bag.cells[mark + Bag.OPEN_TAIL] = mark + Bag.SOLUTIONS
    m.bag.cells[mark + Bag.BEGUN_UNDER] = m.condition
    m.bag.cells[mark + Bag.HAS_DOUBTFUL] = 0
    m.bag.cells[mark + Bag.SOLUTIONS] = Atom.NIL
    m.bag_mark = mark
    return True


def add_to_bag(m: Machine) -> bool:
    """Append a copy of a term, or of `'$doubtful'(Condition, Term)`, to the list, and fail."""
    bag, mark = m.bag, m.bag_mark
    if mark:
        if m.watches:
            note_lasting(m, m.top, mark)
        head = call_arg(m, 0)
        if m.condition != bag.cells[mark + Bag.BEGUN_UNDER]:
            bag.cells[mark + Bag.HAS_DOUBTFUL] = 1
            head = new_binary(m, Atom.DOUBTFUL, m.condition << 3 | Tag.INT, head)
        if not head & 4:
            start = bag.top
            pack_term(m, head, bag, True)
            head = bag.cells[start]
        pair = push(bag, head)
        push(bag, Atom.NIL)
        bag.cells[bag.cells[mark + Bag.OPEN_TAIL]] = pair << 3 | Tag.LIST
        bag.cells[mark + Bag.OPEN_TAIL] = pair + 1
    return False


def close_bag(m: Machine) -> bool:
    """`'$close_bag'(List, Tail)` ends the innermost findall, and gives the list it collected."""
    bag, mark = m.bag, m.bag_mark
    if mark == 0:
        return False
    root = unpack_term(m, bag, mark + Bag.SOLUTIONS, bag.top)
    m.bag_mark = bag.cells[mark + Bag.OUTER_BAG]
    bag.top = mark
    if bag.cells[mark + Bag.HAS_DOUBTFUL]:
        m.stack[2] = m.cells[root]
        m.next = enter_library(m, Atom.POSSIBLE_LIST, 3)
        return True
    m.cells[root + bag.cells[mark + Bag.OPEN_TAIL] - (mark + Bag.SOLUTIONS)] = m.stack[1]
    return unify(m, m.stack[0], m.cells[root])


def drop_bags(m: Machine, mark: int) -> None:
    """Forget the lists begun after the one at `mark`, and whatever else an error left there."""
    while m.bag_mark > mark:
        m.bag_mark = m.bag.cells[m.bag_mark + Bag.OUTER_BAG]
    m.bag.top = m.bag.cells[m.bag_mark + Bag.OPEN_TAIL] + 1 if m.bag_mark else 1


def tally(m: Machine) -> bool:
    """`'$tally'(total(Count))` adds one to the count, which survives backtracking, and fails."""
    total = call_arg(m, 0)
    if total & 7 == Tag.STRUCT and m.cells[total >> 3] >> 32 == 1:
        if m.watches:
            note_lasting(m, total >> 3, m.bag.top)
        count = m.cells[(total >> 3) + 1]
        m.cells[(total >> 3) + 1] = count + 8 if count & 7 == Tag.INT else count
    return False


def between(m: Machine) -> bool:
    low = call_arg(m, 0)
    high = call_arg(m, 1)
    value = call_arg(m, 2)
    if low & 7 == Tag.REF or high & 7 == Tag.REF:
        raise instantiation_error()
    if low & 7 != Tag.INT or high & 7 != Tag.INT or value & 7 == Tag.BOX:
        m.next = enter_library(m, Atom.COUNT_FROM, 3)
        return True
    if value & 7 == Tag.INT:
        return low <= value <= high
    if value & 7 != Tag.REF:
        raise type_error("integer", culprit(m.db, m, value))
    if low < high:
        m.stack[0] = value
        choice = push_choice(m, Resume.NEXT_NUMBER, 1)
        m.choices[choice + Choice.AT] = low
        m.choices[choice + Choice.UNTIL] = high
    bind(m, value, low)
    return low <= high


def next_number(m: Machine) -> None:
    number = m.choices[m.choice + Choice.AT] + 8
    m.choices[m.choice + Choice.AT] = number
    if number == m.choices[m.choice + Choice.UNTIL]:
        pop_choice(m)
    bind(m, m.stack[0], number)
