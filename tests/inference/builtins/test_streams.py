"""What the goal tables cannot compare: safety, saved files, the console and messages."""

import gc
import io
import re
import subprocess
import sys

import pytest

from inference import Engine, PrologError
from inference.builtins import files
from inference.program.builtin_registry import all_builtins
from kb.errors import HornbookError
from kb.sources import Source

FILE_GOALS = """
    open(kept,read,_) open(kept,write,_) open(kept,append,_,[]) open(new,update,_) see(kept)
    tell(kept) append(kept) read_file_to_string(kept,_,[]) read_file_to_codes(kept,_,[])
    read_file_to_terms(kept,_,[]) exists_file(kept) exists_directory(box) access_file(kept,read)
    size_file(kept,_) time_file(kept,_) delete_file(kept) rename_file(kept,new) make_directory(new)
    delete_directory(box) directory_files(box,_) expand_file_name('*',_) working_directory(_,box)
    tmp_file(a,_) absolute_file_name(kept,_) absolute_file_name(kept,_,[])
""".split()  # noqa: SIM905 - a table
FACTS = "city('Málaga').\ncity(\"Köln\").\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("goal", FILE_GOALS)
def test_a_safe_engine_denies_every_use_of_files(goal, program, folder):
    (folder / "kept").write_text("a.")
    (folder / "box").mkdir()
    caught = f"catch(({goal}, fail), error(permission_error(_, _, _), _), true)"
    assert program(safe=True).holds(caught)
    assert sorted(path.name for path in folder.iterdir()) == ["box", "kept"]
    assert (folder / "kept").read_text() == "a."


def test_no_file_predicate_is_missing_from_the_safety_table():
    reaching = {
        name
        for (name, _), entry in all_builtins().items()
        if entry.function.__module__ == files.__name__ and not entry.pure
    }
    assert reaching
    assert reaching <= {goal.partition("(")[0] for goal in FILE_GOALS}


def test_a_safe_engine_keeps_the_console_and_strings(program):
    safe = program(stdin="a.", safe=True)
    assert safe.holds('see(user), read(a), open_string("b.", S), read(S, b), tell(user), write(c)')
    assert safe.output.getvalue() == "c"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline, program, folder):
    (folder / "data").write_bytes(FACTS.replace("\n", newline).encode(encoding))
    reader = program()
    assert reader.answers("read_file_to_terms(data, T, [])") == ["[city('Málaga'), city(\"Köln\")]"]
    assert [row["S"] for row in reader.engine.ask("read_file_to_codes(data, S, [])")] == [
        [*map(ord, FACTS)]
    ]


@pytest.mark.parametrize("ending", ["true", "halt(3)", "throw(oops)"])
def test_what_was_never_closed_is_there_after_the_process_ends(ending, folder):
    goal = f"tell(saved), write(kept), {ending}"
    subprocess.run([sys.executable, "-m", "hornbook", "run", "-g", goal], capture_output=True)
    assert (folder / "saved").read_text() == "kept"


def test_what_was_never_closed_is_there_after_the_engine_ends(program, folder):
    assert program().holds("tell(saved), write(kept)")
    gc.collect()
    assert (folder / "saved").read_text() == "kept"


def test_a_bad_option_leaves_the_file_alone(program, folder):
    (folder / "kept").write_text("a.")
    with pytest.raises(PrologError, match="eof action"):
        program().holds("open(kept, write, _, [eof_action(never)])")
    assert (folder / "kept").read_text() == "a."


@pytest.mark.parametrize(
    "asking", ["read(_)", "get_char(_)", "get_single_char(_)", "read_line_to_string(user_input, _)"]
)
def test_a_loop_that_reads_past_the_end_of_input_stops_even_under_catch(asking, program):
    looping = program(stdin="a.\n")
    with pytest.raises(HornbookError, match="the input has ended"):
        looping.holds(f"repeat, catch({asking}, _, true), fail")
    assert all(looping.holds("read(end_of_file)") for _ in range(50))


def test_reading_takes_no_more_lines_than_it_needs():
    shared = io.StringIO("f(a,\n'b. c',\nd).\nnext.\n")
    engine = Engine(stdin=shared)
    assert [engine.show(row["X"]) for row in engine.ask("read(X)")] == ["f(a, 'b. c', d)"]
    assert shared.read() == "next.\n"


@pytest.mark.parametrize(
    ("keyboard", "goal", "shown"),
    [
        (io.StringIO, "read(_)", ""),
        (Terminal, "read(_)", "|: "),
        (Terminal, "write('Name? '), read(_)", "Name? "),
        (Terminal, "prompt(_, '> '), read(_)", "> "),
    ],
)
def test_only_a_terminal_is_prompted(keyboard, goal, shown):
    screen = Terminal()
    assert list(Engine(stdin=keyboard("a.\n"), stdout=screen).ask(goal))
    assert screen.getvalue() == shown


def test_a_key_is_the_first_on_its_line_even_after_a_term(program):
    asking = program(stdin="a.\n yes\nn\n")
    assert asking.answers("read(_), get_single_char(A), get_single_char(B)") == ["121, 110"]


def test_a_new_query_does_not_get_the_end_of_an_earlier_line(program):
    asking = program(stdin="a. b.\nsome text\n")
    assert asking.holds("read(a)")
    assert asking.holds("read(b)")
    assert asking.holds('read_line_to_string(user_input, "some text")')


def test_a_syntax_error_names_the_file_and_the_line(program, folder):
    (folder / "data").write_text("a.\n\nb(1,\n  two words).\n")
    with pytest.raises(PrologError, match=r"data:4: several words need quotes"):
        program().holds("read_file_to_terms(data, _, [])")


def test_characters_are_converted_outside_quotes(program):
    converting = program(stdin="f(a & b, '&').\n")
    goal = "char_conversion(&, +), set_prolog_flag(char_conversion, true), read(X)"
    assert converting.answers(goal) == ["f(a+b, &)"]


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ('print_message(error, format("a~nb", []))', "ERROR: a\nERROR: b\n"),
        ("print_message(warning, stock(low))", "Warning: stock is low\n"),
        ("print_message(error, other)", "ERROR: Unknown message: other\n"),
        ("print_message(informational, stock(low))", ""),
        ("catch(_ is 1/0, E, print_message(error, E))", r"ERROR: .*division by zero\n"),
        ('debug(a(_)), debug(a(1), "x~w", [y]), debug(b, "z", [])', "% xy\n"),
        ('message_to_codes(error, stock(low), C), format(user_error, "~s", [C])', "stock is low"),
    ],
)
def test_messages_go_to_standard_error(goal, words):
    errors = io.StringIO()
    engine = Engine(stderr=errors)
    engine.load(Source("m.pl", "prolog:message(stock(How), ['stock is ~w'-[How]|Rest], Rest)."))
    assert list(engine.ask(goal))
    assert re.fullmatch(words, errors.getvalue())


def test_a_listing_of_everything_loads_again(program):
    first = program(":- dynamic seen/1.\nseen('A b').\nfar(Here) :- \\+ seen(Here).\n")
    assert first.holds("listing")
    assert "far(Here) :-" in first.output.getvalue()
    assert program(first.output.getvalue()).answers("seen(X), far(c)") == ["'A b'"]


@pytest.mark.parametrize(
    "goal", ["tab(10**15)", 'format("~*c", [1000000000000000, 97])', 'format("~999999999f", [1])']
)
def test_an_absurd_size_is_refused(goal, program):
    assert program().holds(f"catch(({goal}, fail), error(resource_error(memory), _), true)")


def test_two_engines_have_their_own_current_output(program):
    first, second = program(), program()
    assert first.holds("open_null_stream(S), set_output(S), write(a)")
    assert second.holds("write(b)")
    assert (first.output.getvalue(), second.output.getvalue()) == ("", "b")


def test_each_engine_has_its_own_working_folder(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "inner").mkdir()
    program(":- working_directory(_, inner), tell(first), told.")
    program(":- tell(second), told.")
    assert (tmp_path / "inner" / "first").exists()
    assert (tmp_path / "second").exists()
