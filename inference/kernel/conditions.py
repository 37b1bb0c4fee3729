"""Search under a condition: the values of the unknown cells for which a derivation goes through.

A condition is a number that the host's `Unknowns` understands (see `program.unknowns`). The machine
has one, and so has each choice point. A test of an unknown value narrows the machine's. A cut
happens only under the machine's condition, so it narrows the choice points that it aims at to the
opposite, and removes those for which no values are left. Negation and if-then-else are built on
cuts, so they need nothing more.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import argument, deref, has_functor
    from inference.kernel.constants.cells import Atom, Tag, Worlds
    from inference.kernel.constants.layout import Boot, Choice, Resume
    from inference.kernel.coroutining import begin_coroutining, interrupt
    from inference.kernel.machine import Machine, call_arg, push_choice, unify


def both(m: Machine, first: int, second: int) -> int:
    if first in (Worlds.ALWAYS, second):
        return second
    if first == second ^ 1:
        return Worlds.NEVER
    return first if second == Worlds.ALWAYS else m.db.host.unknowns.both(first, second)


def either(m: Machine, first: int, second: int) -> int:
    return both(m, first ^ 1, second ^ 1) ^ 1


def assume(m: Machine, condition: int) -> bool:
    """Go on under a further condition, and tell whether any values meet both."""
    m.guesses += condition != Worlds.ALWAYS
    m.condition = both(m, m.condition, condition)
    return m.condition != Worlds.NEVER


def notice_unknowns(m: Machine) -> None:
    """Have the machine look out for unknown values from now on."""
    m.has_unknowns = True
    begin_coroutining(m)


def narrow_choice(m: Machine, choice: int, lost: int) -> bool:
    """Take the values that meet a condition from a choice point, and tell whether any are left."""
    kind = m.choices[choice + Choice.KIND]
    if kind == Resume.CATCH:
        m.choices[choice + Choice.SECOND] = both(m, m.choices[choice + Choice.SECOND], lost ^ 1)
        return m.choices[choice + Choice.SECOND] != Worlds.NEVER
    if kind in (Resume.CLEANUP, Resume.GENERATOR, Resume.NOTHING):
        return False
    left = both(m, m.choices[choice + Choice.CONDITION], lost ^ 1)
    m.choices[choice + Choice.CONDITION] = left
    if left == Worlds.NEVER:
        m.choices[choice + Choice.KIND] = Resume.NOTHING
    elif m.log:
        call = m.choices[choice + Choice.FRAME], m.choices[choice + Choice.CONTINUATION], left
        m.db.host.unknowns.narrowed_calls.add(call)
    return left != Worlds.NEVER and kind != Resume.ROOT and kind != Resume.UNSEEN


def narrow_choices(m: Machine, barrier: int) -> bool:
    """Cut to a barrier under the machine's condition, and tell whether any choice must stay."""
    choice = m.choice
    is_left = False
    while choice > barrier:
        is_left = narrow_choice(m, choice, m.condition) or is_left
        choice = m.choices[choice + Choice.PREVIOUS]
    return is_left


def doubt_negations(m: Machine) -> None:
    """Give up on a derivation that might have held, so that nothing is firm for its failing."""
    m.has_given_up = True
    assume(m, m.db.host.unknowns.guess(m.condition))
    choice = m.choice
    while choice:
        if m.choices[choice + Choice.KIND] == Resume.OTHERWISE:
            narrow_choice(m, choice, m.condition)
        choice = m.choices[choice + Choice.PREVIOUS]
    assume(m, m.db.host.unknowns.guess(m.condition))  # or it and those would cover all cases
    m.log = m.choices[choice + Choice.LOG]  # the query's goal alone, since its steps are unfinished


def drop_doubtful(m: Machine) -> None:
    """Give up every derivation that is under a condition, as `doubt_negations` does for one."""
    choice = m.choice
    while choice:
        kind = m.choices[choice + Choice.KIND]
        if m.choices[choice + Choice.CONDITION] and kind not in (Resume.OTHERWISE, Resume.CATCH):
            narrow_choice(m, choice, Worlds.ALWAYS)
        choice = m.choices[choice + Choice.PREVIOUS]
    m.condition = m.db.host.unknowns.guess(m.condition)
    doubt_negations(m)


def may_throw(m: Machine, cause: int) -> None:
    """Go on from a goal that raises an error for some values, so that each open catch recovers."""
    thrown_under: int = Worlds.NEVER
    choice = m.choice
    while choice:
        if m.choices[choice + Choice.KIND] == Resume.CATCH and _awaits_error(m, choice):
            if thrown_under == Worlds.NEVER:
                thrown_under = both(m, m.condition, m.db.host.unknowns.guess(cause))
            earlier = m.choices[choice + Choice.SECOND]
            m.choices[choice + Choice.SECOND] = either(m, earlier, thrown_under)
            _narrow_above(m, choice, thrown_under)
        choice = m.choices[choice + Choice.PREVIOUS]
    assume(m, thrown_under ^ 1)


def _awaits_error(m: Machine, catch: int) -> bool:
    """Tell whether a catch is open, takes errors, and is the program's own."""
    ball = deref(m, m.choices[catch + Choice.CHOICE_SIZE])
    recovery = deref(m, m.choices[catch + Choice.CHOICE_SIZE + 1])
    if exited(m, catch) & 7 != Tag.REF or not has_functor(m, recovery, Atom.COLON, 2):
        return False
    module = argument(m, recovery, 0)
    is_error: bool = ball & 7 == Tag.REF or has_functor(m, ball, m.db.atom("error"), 2)
    return is_error and not (module & 7 == Tag.ATOM and m.db.name(module).startswith("$"))


def _narrow_above(m: Machine, barrier: int, lost: int) -> None:
    choice = m.choice
    while choice > barrier:
        if m.choices[choice + Choice.KIND] != Resume.CATCH:
            narrow_choice(m, choice, lost)
        choice = m.choices[choice + Choice.PREVIOUS]


def exited(m: Machine, catch: int) -> int:
    """Return the variable that is bound once the goal of a catch has exited."""
    return deref(m, m.choices[catch + Choice.CHOICE_SIZE + 2])


def is_narrower_since(m: Machine, address: int) -> bool:
    """Tell whether backtracking can come to a heap cell under another condition than this."""
    choice = m.choice
    while m.choices[choice + Choice.HEAP] > address:
        is_live: bool = m.choices[choice + Choice.KIND] != Resume.NOTHING
        if is_live and m.choices[choice + Choice.CONDITION] != m.condition:
            return True
        choice = m.choices[choice + Choice.PREVIOUS]
    return False


def fork(m: Machine, test: int, after: int, otherwise: int) -> int:
    """Go on from a test that may go either way: first `after` it, and later `otherwise`."""
    m.guesses += test > Worlds.NEVER
    passing = both(m, m.condition, test)
    if passing == Worlds.NEVER:
        return otherwise
    if otherwise != Boot.BACKTRACK and passing != m.condition:
        m.condition = both(m, m.condition, test ^ 1)
        first = m.stack[0]
        m.stack[0] = argument(m, interrupt(m, otherwise, after), 0)
        push_choice(m, Resume.FORK, 1)
        m.stack[0] = first
    m.condition = passing
    return after


def assume_condition(m: Machine) -> bool:
    """`'$assume'(Condition)` goes on under a further condition."""
    notice_unknowns(m)
    return assume(m, call_arg(m, 0) >> 3)


def swap_condition(m: Machine) -> bool:
    """`'$condition'(Old, New)` gets and sets the condition."""
    is_unified = unify(m, m.stack[0], m.condition << 3 | Tag.INT)
    m.condition = call_arg(m, 1) >> 3
    return is_unified
