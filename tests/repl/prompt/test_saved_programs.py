"""A saved program answers as the REPL did."""

from random import Random

import pytest

BASE = ":- dynamic a/1, b/1, m:c/1.\na(base).\nb(base).\n"
VALUES = "0.1", "2.0", "2", "x", "'Two words'", '"text"', "f(-1)", "[1, 2]"
DECLARATIONS = (
    "op(700, xfx, likes)",
    "op(200, xfy, likes)",
    "op(0, xfx, likes)",
    "set_prolog_flag(certainty_threshold, 0.5)",
    "set_prolog_flag(certainty_threshold, 0.1)",
    "set_prolog_flag(unknown, fail)",
    "set_prolog_flag(unknown, error)",
)
QUESTIONS = """\
writeln(questions)
findall(_X, a(_X), A), findall(_X, b(_X), B), findall(_X, m:c(_X), C)
findall(_P-_T, current_op(_P, _T, likes), Operators)
findall(_V, current_prolog_flag(certainty_threshold, _V), Threshold)
current_prolog_flag(unknown, Unknown)
"""


def entry(dice, number):
    name, value = dice.choice(["a", "b", "m:c"]), dice.choice(VALUES)
    fact = f"{name}(v({number % 3}, {value}))"
    return dice.choice(
        [
            f":tell {fact}",
            f"assertz({fact})",
            f"asserta({fact})",
            f"asserta({fact})",
            f"asserta((a(X) :- b(X), X \\== {value}))",
            f"a(likes(X, likes({value}, 1))) :- b(X)",
            f"ignore(retract({name}(v(_, _))))",
            f":forget {name}(v({number % 3}, _))",
            dice.choice(DECLARATIONS),
            ":save kb",
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_random_input_answers_the_same_after_a_restart(hornbook, folder, seed):
    dice, sources = Random(seed), ["base"] * (seed % 2)
    (folder / "base.pl").write_text(BASE)
    for _ in range(2):
        typed = "".join(f"{entry(dice, number)}\n" for number in range(15))
        before = f"dynamic((a/1, b/1, m:c/1))\n{typed}{QUESTIONS}"
        saving = hornbook(*sources, stdin=f"{before}:save kb\n{QUESTIONS}")
        sources = ["base"] * (seed % 2) + ["kb"]
        restarted = hornbook(*sources, stdin=QUESTIONS)
        answers = saving.out.split("questions\n")[1:] + restarted.out.split("questions\n")[1:]
        assert "Unknown = " in answers[0]
        assert (saving.status, answers) == (0, answers[:1] * 3), typed


def test_askables_and_the_threshold_are_saved(hornbook, folder):
    typed = """\
askable(wet, "Wet?"), askable(age(_), "Age?", number(0, inf)), askable(c(_), 'C?', one_of([r, g]))
set_prolog_flag(certainty_threshold, 0.5)
ok :- wet, age(A), A > 3, c(g)
:save kb
:save kb
"""
    assert hornbook(stdin=typed).status == 0
    saved = (folder / "kb.pl").read_text()
    assert saved.count("askable") == 3
    assert hornbook("interview", "kb", "-g", "ok", stdin="yes 0.6\n4\ng\n").status == 0
    assert hornbook("interview", "kb", "-g", "ok", stdin="yes 0.4\n4\ng\n").status == 1
    assert "Wet?" in hornbook("kb", stdin=":save\n:interview ok\nn\n").err
    assert (folder / "kb.pl").read_text() == saved


def test_a_meta_predicate_and_the_flag_for_quotes_are_saved(hornbook):
    typed = "meta_predicate(p(0))\n:tell p(user:_)\nset_prolog_flag(double_quotes, atom)\n"
    hornbook(stdin=f'{typed}:tell w("hi")\n:save kb\n')
    assert hornbook("query", 'p(x), w(hi), w("hi")', "kb").status == 0


@pytest.mark.parametrize("typed", [":forget a(base)", "retract(a(_)), assertz(a(new))"])
def test_a_clause_taken_from_another_file_is_not_called_saved(hornbook, typed):
    done = hornbook("base", stdin=f"{typed}\n:load relatives\n:save kb\n", base=BASE)
    assert (done.status, "Saved" in done.err) == (2, False)
    assert "base.pl will bring back clauses" in done.err


def test_global_variables_counters_and_records_are_saved(hornbook, folder):
    base = ":- nb_setval(same, f(_)), nb_setval(gone, 1), recordz(a, 1), recordz(b(_), 2).\n"
    asked = (
        "findall(_N-_V, nb_current(_N, _V), G), get_flag(jobs, J), "
        "findall(_T, recorded(a, _T), A), findall(_T, recorded(b(_), _T), B)\n"
    )
    typed = [
        "nb_setval(rate, 0.5), nb_delete(gone), flag(jobs, _, 7), recorda(a, 'X'-_)",
        'nb_setval(rate, [2.0, "s"]), flag(jobs, _J, _J + 1), recorded(b(_), _, _R), erase(_R)',
    ]
    for sources, goal in zip((["base"], ["base", "kb"]), typed, strict=True):
        saving = hornbook(*sources, stdin=f"{goal}\n:save kb\n{asked}", base=base)
        assert saving.out == "true\n" + hornbook("base", "kb", stdin=asked).out
    assert "J = 8" in saving.out
    saved = (folder / "kb.pl").read_text()
    assert (saved.count("rate"), saved.count("same")) == (1, 0)


def test_a_setting_is_that_of_the_last_repl_to_change_it(hornbook):
    other = "tell('kb.pl'), writeln('% Saved by Hornbook, format 1'), write('{}'), told"
    other = other.format(":- nb_setval(a, 2). :- nb_setval(b, 2).")
    asked = "nb_getval(a, A), nb_getval(b, B)\n"
    typed = f"nb_setval(a, 1), nb_setval(b, 1)\n:save kb\n{other}\nnb_setval(b, 3)\n:save\n"
    assert hornbook(stdin=typed + asked).out.endswith("A = 2, B = 3\n")
    assert hornbook("kb", stdin=asked).out == "A = 2, B = 3\n"
