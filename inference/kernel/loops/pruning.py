"""Depth-first search without repeated derivations, and the trial that finds out whether it ends.

A call in the middle of a clause is answered from a table of the watch's own. Where no call leads to
a variant of itself, such a table has its answers in the order in which standard Prolog first gives
them. A last call needs no table. Its answers go straight to the table or the root that *owns* it,
so it just fails if it was made before while the owner's goal stood as it does now. A ground one
gets a table all the same, which has one answer at most and serves every owner.

A search ends just when no call leads to a variant of itself. The trial runs it in this way, and
marks each call as one that LOOPS until it has run out. To meet a marked call is to meet a loop, and
then the marks that are left are true. They are kept for later trials, until the program changes.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import new_binary, pop
    from inference.kernel.constants.cells import Atom, Worlds
    from inference.kernel.constants.layout import Boot, Choice, Mode, Resume, Sampling, Verdict
    from inference.kernel.goals import current_goal, load_goal
    from inference.kernel.loops.watch import (
        Watch,
        fingerprint,
        is_new,
        leave_choices,
        open_frame,
        open_last_frame,
        open_watch,
        watch_at,
    )
    from inference.kernel.machine import (
        Machine,
        call_arg,
        has_suspended_goals,
        pop_choice,
        push_choice,
    )
    from inference.kernel.proof_log import ProofStore, is_recording
    from inference.kernel.tabling.resolution import call_in_store
    from inference.kernel.tabling.table_store import TableStore
    from inference.kernel.terms.traversal import is_ground, push_variables, variant_hash

KEPT_VERDICTS = 1 << 20


def call_pruned(m: Machine, watch: Watch, pred: int, around: int, is_last: bool) -> int:
    """Return the address that answers the call in the registers, or 0 to run its clauses."""
    owner, goal = m.stack[around - 2], current_goal(m, pred)
    if is_last and m.condition == Worlds.ALWAYS and (owner == Atom.NIL or not is_ground(m, goal)):
        both = new_binary(m, Atom.MINUS, owner, goal)
        key = variant_hash(m, both, Sampling.LARGEST)
        if key and not (m.coroutining and _is_awaited(m, both)):
            if watch.seen is None:
                watch.seen = set()
            if not is_new(m, watch.seen, key):
                return Boot.BACKTRACK
            open_last_frame(m, watch, pred, around)
            return 0
    if watch.tables is None:
        watch.tables = TableStore(0)
        watch.tables.ceiling = m.budget
        if is_recording(m):
            watch.tables.proofs, watch.tables.justifications = ProofStore(m.db, 256), {}
    address = call_in_store(m, watch.tables, pred)
    if address == 0:
        owner = new_binary(m, Atom.MINUS, m.stack[m.frame - 1], m.stack[m.frame - 2])
        open_frame(m, watch, pred, owner, Boot.UNWATCH, True)
    return address


def _is_awaited(m: Machine, term: int) -> bool:
    """Tell whether goals wait on a variable of a term."""
    start = m.bag.top
    push_variables(m, term, m.bag, Sampling.LARGEST)
    is_found = False
    while m.bag.top > start:
        is_found = has_suspended_goals(m, pop(m.bag) >> 3) or is_found
    return is_found


def known_verdict(m: Machine, goal: int) -> int:
    """Return what earlier trials have found out about a goal."""
    verdict: int = _verdicts(m).get(fingerprint(m, goal, False), Verdict.UNTRIED)
    return verdict


def _verdicts(m: Machine) -> dict[int, int]:
    db = m.db
    as_of = 2 * (db.generation - db.library_changes) + db.is_exact
    if db.verdicts_as_of != as_of:
        db.verdicts, db.verdicts_as_of = {}, as_of
    return db.verdicts


def begin_trial(m: Machine) -> bool:
    """`'$trial'(Goal, Watch)` gives a watch the verdict on a copy of its root, and fails."""
    subject = watch_at(m, call_arg(m, 1) >> 3)
    m.predicate = load_goal(m, m.stack[0], 0)
    m.log, m.condition = 0, Worlds.ALWAYS
    trial = open_watch(m, m.predicate, Mode.TRIAL)
    trial.subject, trial.guesses = subject, m.guesses
    # The marks of a trial that an error has stopped would be false, so it takes them all with it.
    trial.verdicts = _verdicts(m) if len(m.db.verdicts) < KEPT_VERDICTS else {}
    m.db.verdicts = {}
    # The root's answers are not wanted, so the term of its frame tells none of them apart.
    open_frame(m, trial, m.predicate, Atom.NIL, Boot.DELIVER, True)
    m.next = Boot.ENTER
    return True


def call_in_trial(m: Machine, trial: Watch, pred: int, around: int, is_last: bool) -> int:
    """Return the address that answers the call in the registers, or 0 to run its clauses."""
    assert trial.verdicts is not None
    key = fingerprint(m, current_goal(m, pred), False)
    verdict: int = trial.verdicts.get(key, Verdict.UNTRIED)
    if key == 0:
        return end_trial(m, trial, Verdict.UNKNOWN)
    if verdict == Verdict.LOOPS:
        m.db.host.note_loop(pred)
        return end_trial(m, trial, Verdict.LOOPS)
    if verdict == Verdict.ENDS and is_last and m.stack[around - 2] == Atom.NIL:
        return Boot.BACKTRACK
    address = call_pruned(m, trial, pred, around, is_last)
    if address == 0 and verdict == Verdict.UNTRIED:
        trial.verdicts[key] = Verdict.LOOPS
        choice = push_choice(m, Resume.RUN_OUT, 0)
        m.choices[choice + Choice.FIRST] = trial.place
        m.choices[choice + Choice.SECOND] = key
    return address


def run_out(m: Machine) -> int:
    """Backtrack out of a call that a trial has marked."""
    trial = watch_at(m, m.choices[m.choice + Choice.FIRST])
    assert trial.verdicts is not None
    trial.verdicts[m.choices[m.choice + Choice.SECOND]] = Verdict.ENDS
    pop_choice(m)
    return Boot.BACKTRACK


def end_trial(m: Machine, trial: Watch, verdict: int) -> int:
    """Give a trial's verdict to the watch that wanted it, and leave what remains of its search."""
    assert trial.subject is not None and trial.verdicts is not None
    leave_choices(m, trial.choice)
    pop_choice(m)
    trial.subject.verdict = verdict
    trial.subject.has_guessed = m.guesses != trial.guesses
    m.guesses = trial.guesses
    if verdict != Verdict.UNKNOWN and not m.has_unknowns:
        m.db.verdicts = trial.verdicts
    del m.watches[trial.place :]
    return Boot.BACKTRACK
