"""Answer the machine's calls from relations: state the demand, complete the model, give the rows.

Answers come in the standard order of terms, so they never depend on what was derived before.
"""

from typing import Any

import cython

if not cython.compiled:
    from inference.kernel.area import argument, first_argument, is_compound
    from inference.kernel.constants.cells import Tag
    from inference.kernel.constants.layout import Boot, Choice, Pred, Resume
    from inference.kernel.constants.relations import Asking, Derivation
    from inference.kernel.goals import current_goal
    from inference.kernel.machine import (
        Machine,
        attach,
        attached,
        bind,
        call_arg,
        pop_choice,
        push_choice,
        unify,
    )
    from inference.kernel.proof_log import cite, is_recording, note
    from inference.kernel.relations.fixpoint import complete_model, wake_readers
    from inference.kernel.relations.model import Model
    from inference.kernel.relations.storage import (
        Index,
        Numbers,
        Relation,
        add_group,
        add_member,
        catch_up,
        draft,
        fetch_soon,
        find_row,
        group_at,
        has_row,
        keep_drafts,
        numbers_of,
    )
    from inference.kernel.relations.values import cell_of, number_of, sort_rows
    from inference.kernel.tabling.scheduling import evaluation_of
    from inference.kernel.terms.traversal import is_ground, push_variables
    from inference.kernel.unknown_values import mentions_unknown

FETCHED_AHEAD = 8  # answers
CONTEXT_ALLOWANCE = 4  # rows of context for each value and answer


class Question:
    """One way to call a relation: with values for the `given` columns.

    `places` has the argument of the call that each column stands for, and `sorted_by` the other
    columns, the last argument's first. The given values go into `demand`, unless `whole` has a row.
    A question that is factored (see `datalog/magic_sets.py`) has a `context`.
    """

    def __init__(
        self,
        model: Model,
        answers: Index,
        places: list[int],
        sorted_by: list[int],
        demand: Relation,
        whole: Relation,
        context: Any,
    ) -> None:
        self.model: Model = model
        self.relation: Relation = answers.relation
        self.answers: Index = answers  # the rows of each call so far, sorted
        self.index: Index | None = None  # on the given columns, unless that is none or all
        self.places: Numbers = numbers_of(places)
        self.sorted_by: Numbers = numbers_of(sorted_by)
        self.demand: Relation = demand
        self.whole: Relation = whole
        self.context: Relation | None = context


class Reading:
    """The answers of one call. They stay as they are if their relation is cleared."""

    def __init__(self, question: Question, pred: int, bound: int) -> None:
        self.question: Question = question
        self.pred: int = pred
        self.bound: int = bound
        self.rows: Numbers = self.question.relation.rows
        self.members: Numbers = self.question.answers.members
        self.given: int = 0  # how many so far


def _bound_arguments(m: Machine, arity: int) -> int:
    """Return a bit for each argument that is ground, or -1 if one is partly so, or unknown."""
    bound = 0
    for number in range(arity - 1, -1, -1):
        cell = call_arg(m, number)
        if not cell & 4 and (
            (m.has_unknowns and mentions_unknown(m, cell))
            or (is_compound(cell) and not is_ground(m, cell))
        ):
            return -1
        bound = bound << 1 | (cell & 7 != Tag.REF)
    return bound


def _question(m: Machine, pred: int, bound: int, variety: int) -> Any:
    """Return the `Question` for a call, or None if the call is not one for this kernel."""
    db = m.db
    if db.questions_as_of != 2 * db.generation + db.is_exact:
        db.questions.clear()
        db.questions_as_of = 2 * db.generation + db.is_exact
    key = (pred << Asking.MAX_COLUMNS | bound) << 3 | variety
    found = db.questions.get(key, db)
    if found is db:
        found = db.host.question(pred, bound, variety)
        db.questions[key] = found
    return found


def _is_wasteful(question: Question) -> bool:
    """Tell whether many calls have each searched the same rows, and found little."""
    useful = question.relation.count + question.model.values.numbers.count
    return question.context is not None and question.context.count > CONTEXT_ALLOWANCE * useful


def _question_for_call(m: Machine, pred: int) -> Any:
    """Return the question for the call in the registers, and its bound bits in `side_result`."""
    arity = m.db.cells[pred + Pred.FUNCTOR] >> 32
    if m.db.cells[pred + Pred.LIBRARY] or arity > Asking.MAX_COLUMNS:
        return None
    bound = _bound_arguments(m, arity)
    question: Question | None = _question(m, pred, bound, Asking.FACTORED) if bound >= 0 else None
    if question is not None and _is_wasteful(question):
        question = _question(m, pred, bound, Asking.SHARED)
    m.side_result = bound
    return question


def count_bottom_up(m: Machine, pred: int) -> int:
    """Return how many answers the call in the registers has, or -1 if each must be tried."""
    question: Question | None = _question_for_call(m, pred)
    if question is None or question.relation.best or question.sorted_by.top == 0:
        return -1
    goal = current_goal(m, pred)
    start = m.bag.top
    push_variables(m, goal, m.bag, question.relation.arity)
    is_general: bool = m.bag.top - start == question.sorted_by.top  # no variable stands twice
    m.bag.top = start
    if not (is_general and _meet_demand(m, question, goal)):
        return -1
    if question.index is None:
        return question.relation.count
    at = _group_of(m, question, question.index, goal)
    return question.index.keys.rows.items[at + 1] if at >= 0 else 0


def call_bottom_up(m: Machine, pred: int) -> int:
    """Return the address that answers the call in the registers, or 0 to leave it to SLG."""
    question: Question | None = _question_for_call(m, pred)
    if question is None:
        return 0
    arity, bound = question.relation.arity, m.side_result
    goal = current_goal(m, pred)
    answers = question.answers
    group = find_row(answers.keys, _draft_given(m, question, goal, answers.keys))
    if group < 0:
        is_met: bool = _meet_demand(m, question, goal)
        for number in range(arity):
            m.stack[number] = m.cells[first_argument(goal) + number]
        if not is_met:
            return 0
        group = _sort_answers(m, question, goal)
    start = answers.keys.rows.items[group_at(answers, group)]
    count = answers.keys.rows.items[group_at(answers, group) + 1]
    if count == 0:
        return Boot.BACKTRACK
    reading = Reading(question, pred, bound)
    if count > 1:
        choice = push_choice(m, Resume.NEXT_ROW, arity)
        m.choices[choice + Choice.AT] = start + 1
        m.choices[choice + Choice.UNTIL] = start + count
        attach(m, reading)
    return _give(m, reading, start)


def _draft_given(m: Machine, question: Question, goal: int, target: Relation) -> int:
    """Write the given values of a goal as a draft, and return its address."""
    address = draft(target)
    given = question.answers.columns
    for place in range(given.top):
        cell = argument(m, goal, question.places.items[given.items[place]])
        value = number_of(m, question.model.values, cell)
        target.rows.items[address + place] = value
    return address


def _meet_demand(m: Machine, question: Question, goal: int) -> bool:
    """Derive all the answers to a goal, and tell whether that could be done."""
    model, demand = question.model, question.demand
    address = _draft_given(m, question, goal, demand)
    if question.whole.count or has_row(demand, address):
        return True
    evaluation_of(m)  # from now on, the query's memory includes that of tables
    top, bag_top, work_top = m.top, m.bag.top, m.work.top
    try:
        demand.drafts = 1
        keep_drafts(demand)
        wake_readers(model, demand)
        complete_model(m, model)
    except BaseException as stop:
        m.top, m.bag.top, m.work.top = top, bag_top, work_top
        if not m.db.bottom_up.stopped(m, model, stop):
            raise
        return False
    return True


def _group_of(m: Machine, question: Question, index: Index, goal: int) -> int:
    """Return where an index says which rows have a goal's given values, or -1 if none has."""
    catch_up(index, question.relation.count)
    group = find_row(index.keys, _draft_given(m, question, goal, index.keys))
    return group_at(index, group) if group >= 0 else -1


def _sort_answers(m: Machine, question: Question, goal: int) -> int:
    """Return the group of `question.answers` that a goal's rows now are."""
    relation, answers, index = question.relation, question.answers, question.index
    start = answers.members.top
    if index is not None:
        address = _group_of(m, question, index, goal)
        if address >= 0:
            first = index.keys.rows.items[address]
            for at in range(first, first + index.keys.rows.items[address + 1]):
                _add_answer(question, index.members.items[at])
    elif answers.keys.arity == relation.key:
        address = _draft_given(m, question, goal, relation)
        if has_row(relation, address):  # in a plain set any row will do, as no column is wanted
            _add_answer(question, 0 if relation.has_blocks else find_row(relation, address))
    else:
        answers.members.reserve(start + relation.count)
        for row in range(relation.count):
            _add_answer(question, row)
    for place in range(question.sorted_by.top if answers.members.top > start + 1 else 0):
        column = question.sorted_by.items[place]
        sort_rows(m, question.model.values, relation, answers.members, start, column)
    address = _draft_given(m, question, goal, answers.keys)
    find_row(answers.keys, address)
    return add_group(answers, address, start)


def _add_answer(question: Question, row: int) -> None:
    relation = question.relation
    if relation.width == relation.arity or relation.rows.items[(row + 1) * relation.width - 1]:
        add_member(question.answers.members, row)


def next_row(m: Machine) -> int:
    reading: Reading = attached(m)
    at = m.choices[m.choice + Choice.AT]
    left = m.choices[m.choice + Choice.UNTIL] - at - 1
    m.choices[m.choice + Choice.AT] = at + 1
    if left == 0:
        m.attachments.pop()
        pop_choice(m)
    elif left >= FETCHED_AHEAD:
        row = reading.members.items[at + FETCHED_AHEAD]
        fetch_soon(reading.rows, row * reading.question.relation.width)
    return _give(m, reading, at)


def _give(m: Machine, reading: Reading, at: int) -> int:
    question = reading.question
    address = reading.members.items[at] * question.relation.width
    for place in range(question.sorted_by.top):
        column = question.sorted_by.items[place]
        cell = cell_of(m, question.model.values, reading.rows.items[address + column])
        variable = call_arg(m, question.places.items[column])
        if variable & 7 == Tag.REF:
            bind(m, variable, cell)
        elif not unify(m, variable, cell):
            return Boot.BACKTRACK
    if m.log and is_recording(m):
        variety: int = Asking.RECORDED if reading.given else Asking.RECORDED_ALONE
        reading.given += 1
        goal = current_goal(m, reading.pred)
        note(m, smallest_proof(m, reading.pred, reading.bound, variety, goal) or goal)
    return Boot.SUCCEED


def smallest_proof(m: Machine, pred: int, bound: int, variety: int, goal: int) -> int:
    """Return the step that stands for the smallest proof of a ground goal, or 0 if it has none.

    Leaves its size in `m.side_result`. One answer is proved alone, which needs the fewest rows, and
    the rest of a call's answers together.
    """
    step = _proof(m, pred, bound, variety, goal)
    if step == 0 and variety == Asking.RECORDED_ALONE:  # that may have led to a blank, say
        step = _proof(m, pred, bound, Asking.RECORDED, goal)
    return step or _proof(m, pred, bound, Asking.RECORDED + Asking.LENIENT, goal)


def _proof(m: Machine, pred: int, bound: int, variety: int, goal: int) -> int:
    question: Question | None = _question(m, pred, bound, variety)
    if question is None or not _meet_demand(m, question, goal):
        return 0
    relation, model = question.relation, question.model
    address = draft(relation)
    for column in range(relation.arity):
        value = number_of(m, model.values, argument(m, goal, question.places.items[column]))
        relation.rows.items[address + column] = value
    row = find_row(relation, address)
    if row < 0 or model.proofs is None:
        return 0
    last = (row + 1) * relation.width - 1
    if (
        relation.best
        and relation.rows.items[last - 1] != relation.rows.items[address + relation.key]
    ):
        return 0
    record = relation.rows.items[last]
    step = cite(m, model.proofs, -record)
    m.side_result = model.derivations.cells[record + Derivation.STEPS]
    return step
