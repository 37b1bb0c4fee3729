"""The state of one watched search: the outermost call to pure recursive rules, and all inside it.

That call is the *root*. It has a ROOT choice point, and runs in a frame that returns to
`Boot.DELIVER`. A call inside runs in one that returns to `Boot.UNWATCH`, unless it is a last call.
Each such frame holds a *link*, which names the watch and the predicate's component, and a term.

A search is *quiet* while its answers have changed nothing: the caller has backtracked over each
without an effect, and has collected or counted none. A repeat of such an answer would do the same,
so nobody can tell if it is left out.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import (
        deref,
        first_argument,
        functor_name,
        new_binary,
        new_compound,
        pop,
        push,
    )
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import (
        Boot,
        Choice,
        LiveMap,
        Position,
        Pred,
        Resume,
        Route,
        Sampling,
        Verdict,
    )
    from inference.kernel.machine import (
        Machine,
        call_arg,
        has_suspended_goals,
        pop_choice,
        push_choice,
        push_frame,
        unknown_symbol,
    )
    from inference.kernel.tabling.scheduling import abandon, evaluation_of, store_of, table_of
    from inference.kernel.tabling.table_store import TableStore
    from inference.kernel.terms.copying import pack_small, unpack_term
    from inference.kernel.terms.traversal import is_ground, push_variables, variant_hash

MOST_FRAMES = 48  # between two calls of one search; a call that lies deeper is a root of its own
FEW_WATCHES = 30  # that are told apart when something changes
GROUP_BITS = (1 << 32) - 1
WORDS_PER_KEY = 8  # in a Python set


class Watch:
    """What is known of a root's search. Calls and answers stand for themselves by `fingerprint`."""

    def __init__(self, pred: int, choice: int, place: int, mode: int) -> None:
        self.pred: int = pred
        self.choice: int = choice
        self.place: int = place  # in `m.watches`
        self.mode: int = mode
        self.verdict: int = Verdict.UNTRIED
        self.steps: int = 0  # calls and returns
        self.sampled_parts: int = 0  # of the latest step that was noted
        self.quiet_at: int = 0  # it is quiet while `_changes` gives this
        self.bag_mark: int = 0  # of the innermost findall around it
        self.latest: int = 0  # answer
        self.shortened: int = 0  # answers for which a smaller proof has been sought
        self.given: set[int] | None = None  # the firm answers so far
        self.seen: set[int] | None = None  # a sample of the steps, or else the last calls made
        self.tables: TableStore | None = None  # of its own, while it leaves out repeats
        self.is_finite: bool = False  # it is known to have only so many calls and answers
        self.has_guessed: bool = False  # its trial took an unknown value to go some way
        # For a trial
        self.subject: Watch | None = None
        self.verdicts: dict[int, int] | None = None
        self.guesses: int = 0


def open_watch(m: Machine, pred: int, mode: int) -> Watch:
    """Make the call in the registers a root."""
    choice = push_choice(m, Resume.ROOT, m.db.cells[pred + Pred.FUNCTOR] >> 32)
    while m.watches and watch_at(m, len(m.watches) - 1).choice >= choice:
        m.watches.pop()  # its choice point has been cut
    watch = Watch(pred, choice, len(m.watches), mode)
    watch.quiet_at, watch.bag_mark = _changes(m), m.bag_mark
    m.choices[choice + Choice.FIRST] = watch.place
    m.watches.append(watch)
    return watch


def watch_at(m: Machine, place: int) -> Watch:
    watch: Watch = m.watches[place]
    return watch


def open_frame(m: Machine, watch: Watch, pred: int, term: int, back: int, is_last: bool) -> None:
    """Have a predicate's clauses run in a frame of a watch, which returns to `back`."""
    frame = push_frame(m, 2)
    link = (watch.place << 32 | m.db.cells[pred + Pred.COMPONENT]) << 1 | is_last
    m.stack[frame - 1] = link << 3 | Tag.INT
    m.stack[frame - 2] = term
    m.continuation = back


def open_last_frame(m: Machine, watch: Watch, pred: int, around: int) -> None:
    """Have a last call run in the frame `around` it, or in a like one if that will not serve."""
    if around != m.frame or not is_same_component(m, around, pred):
        open_frame(m, watch, pred, m.stack[around - 2], Boot.UNWATCH, True)


def is_same_component(m: Machine, frame: int, pred: int) -> bool:
    return m.stack[frame - 1] >> 4 & GROUP_BITS == m.db.cells[pred + Pred.COMPONENT]


def is_last_frame(m: Machine, frame: int) -> bool:
    return m.stack[frame - 1] >> 3 & 1 != 0


def watch_of(m: Machine, frame: int) -> Watch | None:
    """Return a frame's watch. It has none if a table has resumed it after its root was gone."""
    place = m.stack[frame - 1] >> 36
    if place >= len(m.watches):
        return None
    watch = watch_at(m, place)
    is_live: bool = watch.choice <= m.choice and (
        m.choices[watch.choice + Choice.KIND] == Resume.ROOT
    )
    return watch if is_live else None


def enclosing_frame(m: Machine, pred: int) -> int:
    """Return the frame of the watched call whose search a call is part of, or 0 if it is a root.

    Leaves in `m.side_result` its `Position` there. A negation, a condition or an aggregate is a
    search of its own. It never calls back into the component around it.
    """
    frame = m.frame
    back = m.continuation
    position: int = Position.LAST
    for _ in range(MOST_FRAMES if m.watches or m.open_tables else 0):
        if back == Boot.UNWATCH or back == Boot.DELIVER:
            m.side_result = position
            return frame if is_same_component(m, frame, pred) or not _is_tested(m, frame) else 0
        if back == Boot.DELIMITER:
            m.side_result = Position.IN_TABLE
            return frame if _is_in_watched_table(m, frame, pred) else 0
        if back == Boot.ANSWER:
            break
        if back != Boot.STEP_END:
            position = Position.INNER
        back = m.stack[frame + 1]
        frame = m.stack[frame]
    return 0


def _is_in_watched_table(m: Machine, frame: int, pred: int) -> bool:
    evaluation = evaluation_of(m)
    handle = m.stack[frame - 1] >> 3
    if table_of(m, evaluation, handle) == 0:
        return False
    space = store_of(evaluation, handle)
    owner = space.pred
    if owner == 0 or not m.db.cells[owner + Pred.ROUTE] & Route.WATCHED:
        return False
    is_same: bool = m.db.cells[owner + Pred.COMPONENT] == m.db.cells[pred + Pred.COMPONENT]
    return is_same or not _is_tested(m, frame)


def _is_tested(m: Machine, outer: int) -> bool:
    """Tell whether a frame above another still has to cut, which in pure rules ends a condition."""
    frame = m.frame
    back = m.continuation
    while frame != outer:
        live = m.db.cells[back - 1]
        for number in range(m.db.cells[live + LiveMap.LIVE_COUNT]):
            slot = m.db.cells[live + LiveMap.LIVE_REGISTERS + number]
            if slot < 0 and deref(m, m.stack[frame + slot]) & 7 == Tag.BARRIER:
                return True
        back = m.stack[frame + 1]
        frame = m.stack[frame]
    return False


def leave_choices(m: Machine, choice: int) -> None:
    """Cut back to a choice point, giving up the tables that were begun since."""
    while m.choice > choice:
        if m.choices[m.choice + Choice.KIND] == Resume.GENERATOR:
            abandon(m, m.choices[m.choice + Choice.FIRST])
        pop_choice(m)


def root_as_called(m: Machine, watch: Watch) -> int:
    """Return a copy of a root's goal without the bindings made since, or 0 if it is too large."""
    functor = m.db.cells[watch.pred + Pred.FUNCTOR]
    if functor >> 32 == 0:
        return functor_name(functor)
    goal = new_compound(m, functor_name(functor), functor >> 32)
    for number in range(functor >> 32):
        m.cells[first_argument(goal) + number] = m.choices[
            watch.choice + Choice.CHOICE_SIZE + number
        ]
    base, start = m.work.top, m.bag.top
    try:
        for entry in range(m.choices[watch.choice + Choice.TRAIL], m.trail_top):
            address = m.trail[entry]
            if 0 < address < m.choices[watch.choice + Choice.HEAP]:
                push(m.work, m.cells[address])
                push(m.work, address)
                m.cells[address] = address << 3
        is_small: bool = pack_small(m, goal, m.bag, 2 * Sampling.LARGEST)
    finally:
        while m.work.top > base:
            address = pop(m.work)
            m.cells[address] = pop(m.work)
    copy = unpack_term(m, m.bag, start, m.bag.top)
    m.bag.top = start
    return m.cells[copy] if is_small else 0


def fingerprint(m: Machine, term: int, with_goals: bool) -> int:
    """Return a hash that variants share, or 0 for a term that is too large.

    Unknown values differ from each other. So do variables `with_goals` that wait on them.
    """
    hashed = variant_hash(m, term, Sampling.LARGEST)
    if hashed == 0 or not m.coroutining:
        return hashed
    whole = term
    start = m.bag.top
    push_variables(m, term, m.bag, Sampling.LARGEST)
    while m.bag.top > start:
        variable = pop(m.bag)
        if symbol := unknown_symbol(m, variable):
            whole = _pair(m, whole, _pair(m, variable, symbol << 3 | Tag.INT))
        elif with_goals and has_suspended_goals(m, variable >> 3):
            whole = _pair(m, whole, _pair(m, variable, m.cells[(variable >> 3) + 2]))
    return hashed if whole == term else variant_hash(m, whole, 8 * Sampling.LARGEST)


def _pair(m: Machine, left: int, right: int) -> int:
    return new_binary(m, Atom.MINUS, left, right)


def is_new(m: Machine, keys: set[int], key: int) -> bool:
    """Add a fingerprint to a set, and tell whether it was missing."""
    count = len(keys)
    if count * WORDS_PER_KEY > m.budget:
        raise MemoryError
    keys.add(key)
    return len(keys) > count


def _changes(m: Machine) -> int:
    """Return a number that grows with whatever any search's caller could notice."""
    return m.effects + m.observed + m.db.generation - m.db.library_changes


def is_quiet(m: Machine, watch: Watch) -> bool:
    return watch.quiet_at == _changes(m)


def note_lasting(m: Machine, address: int, bag: int) -> None:
    """Note a change that backtracking does not undo, to a heap cell or to a findall's list.

    It is nothing to a search that began before that cell or that list was made.
    """
    if len(m.watches) > FEW_WATCHES:
        m.observed += 1
        return
    for place in range(len(m.watches)):
        watch = watch_at(m, place)
        if address < m.choices[watch.choice + Choice.HEAP] or bag <= watch.bag_mark:
            watch.quiet_at -= 1


def observe(m: Machine) -> bool:
    """`'$observe'` says that it matters how often this point is reached."""
    m.observed += 1
    return True


def ignore_repeats(m: Machine) -> bool:
    """`'$ignore_repeats'(Barrier, Term)` says that one answer of the goal since a barrier will do.

    If the term is ground, nothing that happens from here on counts against that goal's searches.
    """
    barrier = call_arg(m, 0) >> 3
    quiet = 0  # a bit for each such search
    for place in range(min(len(m.watches), FEW_WATCHES) if m.choice > barrier else 0):
        watch = watch_at(m, place)
        if barrier < watch.choice <= m.choice and is_quiet(m, watch):
            quiet |= 1 << place
    if quiet and is_ground(m, m.stack[1]):
        choice = push_choice(m, Resume.UNSEEN, 0)
        m.choices[choice + Choice.FIRST] = quiet
    return True


def overlook_changes(m: Machine) -> int:
    """Backtrack into the choice point of `ignore_repeats`."""
    for place in range(min(len(m.watches), FEW_WATCHES)):
        if m.choices[m.choice + Choice.FIRST] >> place & 1:
            watch_at(m, place).quiet_at = _changes(m)
    pop_choice(m)
    return Boot.BACKTRACK
