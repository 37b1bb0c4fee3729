"""No option is passed over in silence."""

import pytest

from inference.errors import PrologError


@pytest.mark.parametrize(
    ("goal", "option"),
    [
        ("write_term(a, [{}])", "partial(true)"),
        ("write_term(a, [{}])", "portray_goal(p)"),
        ("format('~W', [a, [{}]])", "character_escapes(false)"),
        ("portray_clause(user_output, a, [{}])", "indent(4)"),
        ('term_string(_, "a", [{}])', "var_prefix(true)"),
        ("open_string('a.', S), read_term(S, _, [{}])", "comments([])"),
        ("open(f, write, _, [{}])", "lock(write)"),
        ("csv_write_file(f, [], [{}])", "create([read])"),
        ("set_stream(user_input, {})", "timeout(1)"),
        ("absolute_file_name(f, _, [{}])", "file_type(qlf)"),
        ("load_files(f, [{}])", "stream(s)"),
        ("set_test_options([{}])", "load(never)"),
        ("table(p/1 as {})", "max_answers(2)"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused(program, goal, option, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PrologError) as refused:
        program().holds(goal.format(option))
    assert f"expected a supported option, found {option}" in str(refused.value)
    assert not list(tmp_path.iterdir())


def test_a_misspelt_option_is_named_once(program):
    system = program()
    assert system.holds("forall(member(X, [a, b]), write_term(X, [qouted(true)]))")
    assert system.notes == ["warning: qouted is not an option for writing a term"]


def test_options_that_are_passed_on_give_no_warning(program, tmp_path):
    (tmp_path / "f.csv").write_text("a;b")
    system = program()
    assert system.holds(
        f"csv_read_file('{tmp_path}/f.csv', [row(a, b)], [separator(59), bom(true)])"
    )
    assert system.notes == []


def test_load_files_loads_a_file_again_only_if_it_has_changed(program, tmp_path):
    system, goal = program(), f"load_files('{tmp_path}/f.pl', [if(changed)])"
    for word in "aab":
        (tmp_path / "f.pl").write_text(f":- write({word}).")
        assert system.holds(goal)
    assert system.output.getvalue() == "ab"


@pytest.mark.parametrize(
    "setting", ["float_format, '~2f'", "max_rational_size, 8", "encoding, octet"]
)
def test_a_flag_that_would_change_nothing_is_refused(program, setting):
    with pytest.raises(PrologError, match="does not support"):
        program().holds(f"set_prolog_flag({setting})")


def test_every_file_that_fits_can_be_asked_for(program, tmp_path):
    for name in ("f.a", "f.c"):
        (tmp_path / name).touch()
    options = "[extensions([a, b, c]), access(read), solutions(all)]"
    goal = f"absolute_file_name('{tmp_path}/f', _Path, {options}), file_base_name(_Path, Name)"
    assert program().answers(goal) == ["'f.a'", "'f.c'"]
