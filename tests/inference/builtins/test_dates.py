"""Dates, against Python's own."""

import operator
import random
from datetime import date, timedelta
from itertools import product

import pytest

from inference import Engine
from inference.errors import PrologError
from inference.tools.check.checker import check_program
from kb.sources import Source
from kb.terms import Compound

COMPARISONS = {
    "<": operator.lt,
    "=<": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=:=": operator.eq,
    "=\\=": operator.ne,
    "@<": operator.lt,
}
EDGES = [
    date(2000, 2, 29),
    date(2001, 2, 28),
    date(2001, 3, 1),
    date(2004, 2, 29),
    date(1900, 3, 1),
]
DAYS = EDGES + [date.fromordinal(n) for n in random.Random(1).sample(range(690_000, 745_000), 12)]


def term(day):
    return Compound("date", (day.year, day.month, day.day))


def listed(days):
    return ", ".join(f"date{day.year, day.month, day.day}" for day in days)


@pytest.mark.parametrize("name", COMPARISONS)
def test_dates_compare_in_the_order_of_the_calendar(program, name):
    rules = program(f"before(A, B) :- A {name} B.")
    pairs = f"_L = [{listed(DAYS)}], nth0(I, _L, _A), nth0(J, _L, _B)"
    expected = [
        f"{i}, {j}"
        for (i, a), (j, b) in product(enumerate(DAYS), repeat=2)
        if COMPARISONS[name](a, b)
    ]
    assert rules.answers(f"{pairs}, before(_A, _B)") == expected
    assert rules.answers(f"{pairs}, call({name}, _A, _B)") == expected


def test_only_days_of_the_calendar_can_be_compared(program):
    found = program().answers(
        "member(Y, [1900, 2000, 2023, 2024]), between(0, 13, M), between(0, 32, D),"
        "catch(date(Y, M, D) > date(1, 1, 1), error(domain_error(date, _), _), fail)"
    )
    days = (
        date.fromordinal(number)
        for year in (1900, 2000, 2023, 2024)
        for number in range(date(year, 1, 1).toordinal(), date(year + 1, 1, 1).toordinal())
    )
    assert found == [f"{day.year}, {day.month}, {day.day}" for day in days]


def test_days_and_years_between_two_dates(program):
    def years(first, last):
        return (int(f"{last:%Y%m%d}") - int(f"{first:%Y%m%d}")) // 10_000

    found = program().answers(
        f"_L = [{listed(DAYS)}], member(_A, _L), member(_B, _L),"
        "days_between(_A, _B, Days), years_between(_A, _B, Years)"
    )
    assert found == [
        f"{(b - a).days}, {years(a, b) if a <= b else -years(b, a)}"
        for a, b in product(DAYS, repeat=2)
    ]


def months_later(day, months):
    """Walk to the month, and then along it as far as it goes."""
    reached = day.replace(day=1)
    for _ in range(abs(months)):
        reached = (reached + timedelta(31 if months > 0 else -1)).replace(day=1)
    days = (reached + timedelta(n) for n in range(day.day))
    return max(each for each in days if each.month == reached.month)


def test_a_period_is_added(program):
    engine = program().engine
    goal = "member(_U, [days, weeks, months, years]), _P =.. [_U, N], date_add(Day, _P, Later)"
    for day, count in product([*EDGES, date(2023, 1, 31), date(2023, 12, 31)], (-13, -1, 0, 1, 4)):
        expected = [day + timedelta(count), day + timedelta(weeks=count)]
        expected += months_later(day, count), months_later(day, 12 * count)
        engine.tell("case", term(day), count, [*map(term, expected)])
    check = f"case(Day, N, Expected), findall(Later, ({goal}), Found), Found"
    assert list(engine.ask(f"{check} \\== Expected")) == []
    assert len(list(engine.ask(f"{check} == Expected"))) == 35


@pytest.mark.parametrize(
    "goal",
    [
        "date_add(date(2026, 12, 31), 1, date(2027, 1, 1))",
        "N = 18, date_add(date(2026, 6, 1), years(-N), date(2008, 6, 1))",
        "date_add(date(2026, 1, 31), [months(1), days(1)], date(2026, 3, 1))",
        "aggregate_all(max(D), member(D, [date(2026, 2, 1), date(2025, 9, 9)]), date(2026, 2, 1))",
        "today(date(2031, 5, 6)), date(date(2031, 5, 6))",
    ],
)
def test_a_goal_on_dates_holds(program, goal):
    assert program(today=date(2031, 5, 6)).holds(goal)


def test_today_follows_the_clock_unless_it_is_pinned(program):
    before, (found,), after = date.today(), program().answers("today(D)"), date.today()
    assert found in (listed([before]), listed([after]))


def test_a_table_does_not_keep_yesterday(program):
    rules = program(":- table now/1.\nnow(Day) :- today(Day).")
    for day in EDGES[:2]:
        rules.engine.runtime.today = day
        assert rules.answers("now(Day)") == [listed([day])]


def test_a_why_not_goes_past_today(program):
    text = "adult(Born) :- today(Day), years_between(Born, Day, Age), Age >= 18."
    engine = program(text, today=date(2026, 12, 31)).engine
    assert "17 >= 18 is false" in str(engine.why("adult(date(2009, 1, 1))"))


def test_a_programs_own_definitions_win(program):
    own = program(
        "today(monday). days_between(_, _, few). date_add(a, b, c).", today=date(2031, 5, 6)
    )
    assert own.answers("today(A), days_between(1, 2, B), date_add(_, _, C), date(D)") == [
        "monday, few, c, date(2031, 5, 6)"
    ]


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("date(2026, 2, 29) < date(2027, 1, 1)", "February 2026 has 28 days"),
        ("days_between(date(2026, 13, 1), date(2026, 1, 1), _)", "months run from 1 to 12"),
        ("years_between(date(31, 12, 2026), date(2026, 1, 1), _)", "the order is year, month, day"),
        ("date(0, 1, 1) < date(2026, 1, 1)", "years run from 1 to 9999"),
        ("X is 10 ** 30, date(X, 1, 1) < date(2026, 1, 1)", "years run from 1 to 9999"),
        ("date(2026, 1, 1) < 2008", "found 2008 (a date compares only with another"),
        ("today > date(2026, 1, 1)", "expected a date, found today"),
        ("date(2026, may, 1) < date(2026, 1, 1)", "its parts must be integers"),
        ("date(2026, _, 1) < date(2026, 1, 1)", "unbound"),
        ("_ < date(2026, 1, 1)", "unbound"),
        ("blank(3) < date(2026, 1, 1)", "a cell of a table is empty"),
        ("blank(3) < 5", "a cell of a table is empty"),
        ("days_between('2026-01-01', date(2026, 1, 1), _)", "write date(Year, Month, Day)"),
        ("_ is date(2026, 1, 2) - date(2026, 1, 1)", "days_between/3"),
        ("date_add(date(2026, 1, 1), fortnights(1), _)", "write days(N), weeks(N)"),
        ("date_add(date(2026, 1, 1), months(1.5), _)", "expected an integer"),
        ("date_add(date(9999, 12, 31), 1, _)", "years run from 1 to 9999"),
        ("date_add(date(2026, 1, 1), years(-(10 ** 30)), _)", "years run from 1 to 9999"),
    ],
)
def test_a_mistake_is_named(program, goal, words):
    with pytest.raises(PrologError) as caught:
        program().holds(goal)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("old(date(2010, 5, 1))", "date(2010, 5, 1) < date(2008, 1, 1) is false"),
        ("years_between(date(2010, 5, 1), date(2026, 1, 1), 18)", "the result is 15"),
    ],
)
def test_a_why_not_shows_the_dates(program, goal, words):
    assert words in str(program("old(Born) :- Born < date(2008, 1, 1).").engine.why(goal))


def findings(text):
    found = check_program(Engine(safe=True).runtime, [Source("dates.pl", text)])
    return [
        (each.source_line[each.place.column - 1 :][: each.width], each.remedy) for each in found
    ]


@pytest.mark.parametrize(
    ("clause", "written", "remedy"),
    [
        ("due(@).", "2026-12-31", "write date(2026, 12, 31)"),
        ("due(a, [@]).", "2026-01-09", "write date(2026, 1, 9)"),
        ("due(@).", "31/12/2026", "write date(2026, 12, 31)"),
        ("due(@).", "12/31/2026", "write date(2026, 12, 31)"),
        ("due(@).", "03/04/2026", "write date(2026, 4, 3) or date(2026, 3, 4)"),
        ("due(@).", "31-12-2026", "write date(2026, 12, 31)"),
        ("due(@).", "1819/5/24", "write date(1819, 5, 24)"),
        ("old(Born) :-\n    Born < @.", "2008-1-1", "write date(2008, 1, 1)"),
        ("left(Day, N) :- N is @ - Day.", "2026-12-31", "write date(2026, 12, 31)"),
        ("due(date(2026, 2, 30)).", "date", "February 2026 has 28 days"),
    ],
)
def test_check_finds_a_date_that_is_none(clause, written, remedy):
    assert findings(clause.replace("@", written)) == [(written, remedy)]


def test_check_passes_ordinary_arithmetic():
    text = """
        a(X) :- X is 2026 - 12 - 31.
        b(X) :- X is 1800/12/30, X < 2000/12/30.
        c(X) :- X is 2000-10-5 + 100-10-5 + 1/2/2000.
        d(X) :- X is 2000-50-25 + 12026-12-31 + 2026-12-31.5.
        e('2026-12-31', "31/12/2026", 1-2-3, 7-2026-12-31, date(25, 12, 2026)). % 2026-12-31
        f(X) :- /* 2026-12-31 */ X is (2000-12-1) * 2.
    """
    assert findings(text) == []


def test_days_and_years_between_agree_with_python_around_leap_days(program):
    engine = program("").engine
    years, days = (1, 1900, 2000, 2023, 2024, 9999), ((1, 1), (2, 28), (3, 1), (12, 31))
    dates = [date(year, *day) for year in years for day in days] + [date(2024, 2, 29)]
    for first in dates:
        for last in dates:
            (found,) = engine.ask("days_between(A, B, D), years_between(A, B, Y)", A=first, B=last)
            early, late = sorted((first, last))
            whole = late.year - early.year - ((late.month, late.day) < (early.month, early.day))
            assert (found["D"], found["Y"]) == (
                (last - first).days,
                whole if first <= last else -whole,
            )
