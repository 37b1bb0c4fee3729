"""The loop check: notice that a call to pure recursive rules is a variant of an active one.

Each call to a WATCHED predicate runs in a frame that holds an `Ancestor` term, which links to the
calls around it. The outermost also pushes a ROOT choice point and notes the answers that it
delivers. When a variant turns up, the search is cut back to there, and the answers not yet
delivered come from tables.

Hashing and walking the ancestors are paid for from credit that each call earns, so the cost of a
call is bounded on average. Without credit a check is skipped; an endless search still meets one.
"""

import cython

if not cython.compiled:
    from inference.kernel.area import argument, first_argument, new_compound
    from inference.kernel.constants.cells import Atom, Tag
    from inference.kernel.constants.layout import Ancestor, Boot, Choice, Pred, Resume, Route
    from inference.kernel.goals import current_goal, enter_library, load_goal, qualified_goal
    from inference.kernel.machine import (
        Machine,
        attach,
        attached_at,
        call_arg,
        cut_to,
        pop_choice,
        push_choice,
        push_frame,
        restore,
    )
    from inference.kernel.tabling.resolution import call_tabled
    from inference.kernel.terms.traversal import variant_hash

CREDIT = 12  # steps that each call earns
ANSWER_PARTS = 1000  # a larger answer is not noted, and so may be delivered twice


def _enclosing(m: Machine, group: int) -> int:
    """Return the `Ancestor` of the checked call whose clause is making this one, or 0."""
    frame = m.frame
    back = m.continuation
    for _ in range(2 if m.log else 1):  # the clause's own frame, and that of its step or its trace
        if back > Boot.BOOT_SIZE or back == Boot.STEP_END:
            back = m.stack[frame + 1]
            frame = m.stack[frame]
    if back != Boot.UNWATCH and back != Boot.DELIVER:
        return 0
    link = m.stack[frame - 1]
    return link if m.cells[first_argument(link) + Ancestor.GROUP] >> 3 == group else 0


def _hash(m: Machine, goal: int) -> int:
    m.hash_credit += CREDIT
    if m.hash_credit < m.hash_cost:
        return Tag.INT
    hashed = variant_hash(m, goal, m.hash_credit)
    m.hash_credit -= m.side_result
    m.hash_cost = m.side_result if hashed else 2 * m.side_result
    return (hashed + 1) >> 2 << 3 | Tag.INT if hashed else Tag.INT


def _repeats_ancestor(m: Machine, link: int, hashed: int) -> bool:
    m.walk_credit += CREDIT
    depth = m.cells[first_argument(link) + Ancestor.DEPTH] >> 3
    if hashed == Tag.INT or depth > m.walk_credit:
        return False
    m.walk_credit -= depth
    while link != Atom.NIL and m.cells[(link >> 3) + 1 + Ancestor.HASH] != hashed:
        link = m.cells[(link >> 3) + 1 + Ancestor.PARENT]
    return link != Atom.NIL


def call_with_loop_check(m: Machine, pred: int) -> int:
    """Return the address that answers the call in the registers, or 0 to run its clauses."""
    group = m.db.cells[pred + Pred.COMPONENT]
    if m.tabled_components is not None and group in m.tabled_components:
        return call_tabled(m, pred) if m.tabled_components[group] else 0
    goal = current_goal(m, pred)
    hashed = _hash(m, goal)
    parent = _enclosing(m, group)
    if parent == 0:
        choice = push_choice(m, Resume.ROOT, m.db.cells[pred + Pred.FUNCTOR] >> 32)
        m.choices[choice + Choice.FIRST] = 0
        m.choices[choice + Choice.THIRD] = pred
        attach(m, set())
        _open_frame(m, _new_ancestor(m, hashed, Atom.NIL, 1, choice, group), goal, Boot.DELIVER)
        return 0
    root = m.cells[first_argument(parent) + Ancestor.OUTERMOST]
    if _repeats_ancestor(m, parent, hashed):
        m.stack[0] = qualified_goal(m, pred)
        m.stack[1] = root
        return enter_library(m, Atom.LOOPING, 2)
    if m.continuation == Boot.UNWATCH:  # a last call takes the place of its caller's frame
        m.continuation = m.stack[m.frame + 1]
        m.frame = m.stack[m.frame]
    depth = (m.cells[first_argument(parent) + Ancestor.DEPTH] >> 3) + 1
    _open_frame(
        m, _new_ancestor(m, hashed, parent, depth, root >> 3, group), Atom.NIL, Boot.UNWATCH
    )
    return 0


def _new_ancestor(m: Machine, hashed: int, parent: int, depth: int, root: int, group: int) -> int:
    link = new_compound(m, Atom.LOOPING, Ancestor.ANCESTOR_SIZE)
    first = first_argument(link)
    m.cells[first + Ancestor.HASH] = hashed
    m.cells[first + Ancestor.PARENT] = parent
    m.cells[first + Ancestor.DEPTH] = depth << 3 | Tag.INT
    m.cells[first + Ancestor.OUTERMOST] = root << 3 | Tag.BARRIER
    m.cells[first + Ancestor.GROUP] = group << 3 | Tag.INT
    return link


def _open_frame(m: Machine, link: int, goal: int, back: int) -> None:
    frame = push_frame(m, 2)
    m.stack[frame - 1] = link
    m.stack[frame - 2] = goal
    m.continuation = back


def deliver(m: Machine) -> int:
    """Leave the outermost checked call with an answer, unless tables are repeating it."""
    root = argument(m, m.stack[m.frame - 1], Ancestor.OUTERMOST) >> 3
    goal = m.stack[m.frame - 2]
    m.continuation = m.stack[m.frame + 1]
    m.frame = m.stack[m.frame]
    if root > m.choice or m.choices[root + Choice.KIND] != Resume.ROOT:
        return Boot.SUCCEED
    from_tables = m.choices[root + Choice.FIRST]
    if from_tables or root < m.choice:
        delivered: set[int] = attached_at(m, root)
        hashed = variant_hash(m, goal, ANSWER_PARTS)
        if from_tables and hashed and hashed in delivered:
            return Boot.BACKTRACK
        if not from_tables and m.condition == m.choices[root + Choice.CONDITION]:
            delivered.add(hashed)
    if root == m.choice:
        pop_choice(m)
    return Boot.SUCCEED


def set_tabled(m: Machine) -> bool:
    """`'$set_tabled'(Goal, Boolean)` turns tabling on or off for the goal's component.

    That holds for the rest of the query.
    """
    tabled = call_arg(m, 1) == Atom.TRUE
    pred = load_goal(m, m.stack[0], 0)
    if m.tabled_components is None:
        m.tabled_components = {}
    m.tabled_components[m.db.cells[pred + Pred.COMPONENT]] = tabled
    return True


def restart(m: Machine) -> bool:
    """`'$restart'(Root)` answers the outermost checked call again, from tables.

    It just succeeds if that call is no longer there to cut back to.
    """
    root = call_arg(m, 0) >> 3
    choice = m.choice
    while choice > max(root, m.cleanup) and m.choices[choice + Choice.KIND] != Resume.GENERATOR:
        choice = m.choices[choice + Choice.PREVIOUS]
    if choice != root or m.choices[root + Choice.KIND] != Resume.ROOT:
        return True
    pred = m.choices[root + Choice.THIRD]
    if m.db.cells[pred + Pred.ROUTE] & Route.WATCHED:
        cut_to(m, root)
        restore(m)
        m.choices[root + Choice.FIRST] = 1
        link = _new_ancestor(m, Tag.INT, Atom.NIL, 1, root, 0)
        _open_frame(m, link, current_goal(m, pred), Boot.DELIVER)
        m.predicate = pred
        m.next = Boot.ENTER
    return True
