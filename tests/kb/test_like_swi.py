"""Reading and writing, held to SWI-Prolog."""

import random
import re
from functools import partial
from pathlib import Path

import pytest

from kb.diagnostics import SourceError
from kb.listing import portray_clause
from kb.operators import Operators
from kb.reader import Syntax, read_term
from kb.terms import Compound, String, list_with_tail
from kb.writer import show, write_canonical, write_term


def table(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()


SPELLINGS = [
    *table("spellings.txt"),
    *("'a\nb'", '"a\nb"', "'a\\\n  b'", "'a\\c  \n b'", "'a\tb'", "0'\t", "0'\n", "1_\n000"),
    *("a\xa0=\u2003b", "e\u0301", "a\u200db", "\ufeffa", "a % remark\n+ b"),
]
NAMES = ["-", "+", "\\+", "*", "=", ":-", ",", "|", ";", "mod", "dynamic", "^", ":", "->", "f"]
DECLARED = [(150, "xf", "!"), (300, "fx", "~"), (300, "xfy", "~"), (700, "xfx", "is a")]


def with_options(options, **arguments):
    goal = f"write_term(Term, [variable_names(_Names), quoted(true), {options}])"
    return goal, partial(write_term, quoted=True, unicode_escapes=True, **arguments)


def named(goal):
    """Name the variables first, since SWI-Prolog would write their addresses."""
    return f"maplist([N=V]>>(V='$VAR'(N)), _Names), {goal}"


WRITERS = {
    "write_canonical": ("write_canonical(Term)", lambda term, _: write_canonical(term)),
    "write": (named("write(Term)"), partial(write_term, numbervars=True)),
    "writeq": (named("writeq(Term)"), partial(write_term, quoted=True, numbervars=True)),
    "print": (
        named("print(Term)"),
        partial(write_term, quoted=True, numbervars=True, unicode_escapes=True),
    ),
    "show": (
        with_options("numbervars(true), spacing(next_argument), character_escapes_unicode(false)")[
            0
        ],
        show,
    ),
    "ignore_ops": with_options("ignore_ops(true)", ignore_ops=True),
    "max_depth_2": with_options("max_depth(2)", max_depth=2),
    "max_depth_4": with_options("max_depth(4)", max_depth=4),
    "priority": with_options("priority(0)", priority=0),
    "dotlists": with_options("dotlists(true)", dotlists=True),
    "no_lists": with_options("no_lists(true)", no_lists=True),
}


def ours(write, texts, declared=()):
    operators = Operators()
    for definition in declared:
        operators.define(*definition)
    written = {}
    for text in texts:
        try:
            written[text] = write(read_term(text, Syntax(operators)).term, operators)
        except SourceError:
            written[text] = None
    return written


def theirs(oracle, goal, texts, declared=()):
    written = oracle(goal, texts, declared)
    unnamed = (text and re.sub(r"\b_G?\d{2,}", "_", text) for text in written)
    return dict(zip(texts, unnamed, strict=True))


@pytest.mark.parametrize("writer", WRITERS)
def test_tricky_text_is_read_and_written_alike(oracle, writer):
    goal, write = WRITERS[writer]
    texts = [text for text in SPELLINGS if text != "'$VAR'(X)"]  # naming X would change it
    assert ours(write, texts) == theirs(oracle, goal, texts)


def random_term(chance, names, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice([chance.choice(names), "a", 0, -1, 1.5, [], String("s"), "B c"])
    parts = [random_term(chance, names, depth - 1) for _ in range(chance.randint(1, 2))]
    if chance.random() < 0.1:
        return list_with_tail(parts, chance.choice([[], "tail"]))
    return Compound(chance.choice([*names, "{}"]), tuple(parts))


@pytest.mark.parametrize("writer", ["write", "writeq", "show", "max_depth_4"])
def test_random_operator_terms_are_written_alike(oracle, writer):
    chance, names = random.Random(1), NAMES + [name for _, _, name in DECLARED]
    texts = [write_canonical(random_term(chance, names, 3)) for _ in range(500)]
    goal, write = WRITERS[writer]
    assert ours(write, texts, DECLARED) == theirs(oracle, goal, texts, DECLARED)


def test_random_tokens_that_swi_reads_give_the_same_term(oracle):
    chance, tokens = random.Random(2), [*NAMES, "a", "a", "1", "-1", "X", "(", ")", "f(", "[", "]"]
    texts = [" ".join(chance.choices(tokens, k=chance.randint(2, 6))) for _ in range(6000)]
    goal, write = WRITERS["write_canonical"]
    readable = {text: term for text, term in theirs(oracle, goal, texts).items() if term}
    assert len(readable) > 300
    assert ours(write, readable) == readable


def test_clauses_are_laid_out_alike(oracle):
    near_margin = [f"a :- (b ; f({'x' * width}, y))" for width in range(62, 70)]
    texts = table("clauses.txt") + near_margin
    assert ours(portray_clause, texts) == theirs(oracle, "portray_clause(Term)", texts)


def test_the_operator_table_is_the_same_but_for_the_dot_of_dicts(oracle):
    goal = "findall([P, K, N], (current_op(P, K, N), N \\== '.'), All), write_canonical(All)"
    listed = read_term(oracle(goal, ["x"])[0], Syntax()).term
    assert sorted(Operators()) == sorted(map(tuple, listed))


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("table/1", "/(table,1)"),
        ("a = dynamic, b", "','(=(a,dynamic),b)"),
        ("\\+{a}", "\\+({}(a))"),
        ("a'='b", "=(a,b)"),
        ("/* a /* b */ c", "c"),
    ],
)
def test_iso_text_that_swi_refuses_is_read(oracle, text, canonical):
    assert oracle("true", [text]) == [None]
    assert write_canonical(read_term(text, Syntax()).term) == canonical
