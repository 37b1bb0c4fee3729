"""Whatever is written reads back, and the short cuts read as the grammar does."""

from hypothesis import given, settings, strategies as st

from kb.diagnostics import Diagnostic
from kb.listing import portray_clause
from kb.operators import POSITIONS, Operators
from kb.reader import Syntax, read_sentences, read_term
from kb.reader.sentences import PLAIN_FACT
from kb.sources import Source
from kb.terms import Compound, String, Var, list_with_tail
from kb.writer import letter_names, with_full_stop, write_canonical, write_term

DEFINABLE = ["p", "q", "e", "~", "!", "a b"]
names = st.sampled_from(
    [*DEFINABLE, "-", "+", "\\+", "*", "=", ":-", ";", "|", "->", "mod", "dynamic", "{}", ".", ""]
)
leaves = st.one_of(
    names,
    st.text(max_size=4),
    st.integers(),
    st.floats(),
    st.fractions().filter(lambda ratio: ratio.denominator > 1),
    st.builds(String, st.text(max_size=4)),
    st.sampled_from([Var(), Var(), []]),
)


def terms_named(functors):
    return st.recursive(
        leaves,
        lambda parts: (
            st.builds(Compound, functors, st.lists(parts, max_size=3).map(tuple))
            | st.builds(list_with_tail, st.lists(parts, min_size=1, max_size=2), parts)
        ),
        max_leaves=8,
    )


terms = terms_named(names | st.just(","))
definitions = st.tuples(
    st.sampled_from([200, 500, 700]), st.sampled_from([*POSITIONS]), st.sampled_from(DEFINABLE)
)


def same(first, second):
    """Compare by `repr`, which tells 1 from 1.0, after naming the variables in order."""

    def shape(term, letters):
        if isinstance(term, Compound):
            return term.functor, [shape(part, letters) for part in term.args]
        if isinstance(term, list):
            return [shape(part, letters) for part in term]
        return f"variable {letters[term]}" if isinstance(term, Var) else repr(term)

    return shape(first, letter_names(first)) == shape(second, letter_names(second))


@settings(max_examples=300)
@given(terms, st.lists(definitions, max_size=6), st.booleans())
def test_quoted_text_reads_back_under_any_operators(term, declared, spacing):
    operators = Operators()
    for definition in declared:
        operators.define(*definition)
    quoted = write_term(term, operators, quoted=True, spacing=spacing, names=letter_names(term))
    for text in (with_full_stop(quoted), write_canonical(term)):
        assert same(read_term(text, Syntax(operators)).term, term), text


def test_a_name_that_is_both_infix_and_postfix_reads_back():
    operators = Operators()
    operators.define(200, "xfx", "p")
    operators.define(500, "yf", "p")
    term = Compound("-", (Compound("p", ("a",)), "b"))
    assert read_term(write_term(term, operators), Syntax(operators)).term == term


@settings(max_examples=150)
@given(terms_named(names))  # a listing regroups conjunctions, so there are none
def test_a_listing_reads_back(body):
    clause = Compound(":-", ("head", body))
    assert same(read_term(portray_clause(clause), Syntax()).term, clause)


def assert_short_cuts_agree(text, syntax):
    def outline(item):
        if isinstance(item, Diagnostic):
            return item
        return write_canonical(item.term), item.place, item.end, item.comments, item.singletons

    fast, slow = (
        [*map(outline, read_sentences(Source("f.pl", text), syntax, short_cut=short_cut))]
        for short_cut in (True, False)
    )
    assert fast == slow


PLAIN = [
    "a",
    "é",
    "мир",
    "mod",
    "dynamic",
    "0",
    "-7",
    "007",
    "-0.0",
    "1.50",
    "'B, c'",
    "''",
    '"s)"',
]
NEARLY_PLAIN = [
    "X",
    "Éa",
    "_",
    "1 000",
    "1e3",
    "0'a",
    "- 1",
    "'a''b'",
    "'\\n'",
    "a b",
    "",
    "→",
    "a·",
]


def facts(arguments):
    return st.builds(
        "{}{}({}).{}".format,
        st.sampled_from(["", " ", "% remark\n", "%a\n\n%b\n"]),
        st.sampled_from(["f", "a_B1", "is", "dynamic", "город"]),
        st.builds(str.join, st.sampled_from([",", ", ", " , "]), st.lists(arguments, min_size=1)),
        st.sampled_from([" ", "\n", "%end\n"]),
    )


@settings(max_examples=200)
@given(facts(st.sampled_from(PLAIN)), st.sampled_from(["string", "codes", "chars", "atom"]))
def test_plain_facts_take_the_short_cut_and_equal_the_grammar(fact, double_quotes):
    assert PLAIN_FACT.match(fact)
    assert_short_cuts_agree(fact * 2, Syntax(double_quotes=double_quotes))


@settings(max_examples=200)
@given(facts(st.sampled_from(PLAIN + NEARLY_PLAIN) | st.text(max_size=3)))
def test_nearly_plain_facts_equal_the_grammar(fact):
    assert_short_cuts_agree(fact * 2, Syntax())


@settings(max_examples=200)
@given(terms, st.integers(0, 40), st.sampled_from(["", "", *"()[]{},|"]))
def test_paired_brackets_equal_the_grammar_on_sound_and_damaged_terms(term, index, damage):
    text = write_term(term, quoted=True, names=letter_names(term))
    assert_short_cuts_agree(f"{text[:index]}{damage}{text[index:]} .", Syntax())
