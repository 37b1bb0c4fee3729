"""The examples in the manual give what it says they give.

In a page, a `prolog` block that starts with `% name.pl` is a file, a `console` block holds
commands with their output, and a `pycon` block is a doctest. `...` stands for any text, and
neither spacing nor the line numbers of bundled files have to match.
A line that ends in a file's name and a colon, as in "`people.csv`:", makes the next block that
file; a `sql` block builds a database, and a Markdown table a workbook.
A `gedcom` block is the file that its `1 FILE` line names.

Two pages are followed in order, each in one folder. There a block that starts with
`% name.pl, continued` is added to its file, and a `diff` block under `--- name.pl` edits it.
"""

import doctest
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [
    "docs/testing.md",
    "README.md",
    "docs/install.md",
    "docs/checks.md",
    "docs/commands.md",
    "docs/dates-and-money.md",
    "docs/endings.md",
    "docs/family.md",
    "docs/gedcom.md",
    "docs/tables.md",
    "docs/csv.md",
    "docs/spreadsheets.md",
    "docs/json.md",
    "docs/sqlite.md",
    "docs/repl.md",
    "docs/chess.md",
    "docs/chess-rules.md",
    "docs/positions.md",
    "docs/language.md",
    "docs/games.md",
    "docs/pictures.md",
    "docs/explanations.md",
    "docs/verdicts.md",
    "docs/export.md",
    "docs/uci.md",
    "docs/pydatalog.md",
    "docs/play.md",
    "docs/jobs.md",
    "docs/strategy.md",
    "docs/claims.md",
    "docs/tactics.md",
    "docs/compare.md",
    "docs/openings.md",
    "docs/review.md",
    "docs/python.md",
    "docs/forward.md",
    "docs/interviews.md",
    "docs/loans.md",
    "docs/certainty.md",
]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def write_data_files(page, folder):
    text = (ROOT / page).read_text(encoding="utf-8")
    for name, block in re.findall(r"(?ms)`(\w+\.\w+)`:\n\n```(?:csv|json|sql)\n(.*?)^```", text):
        if name.endswith(".db"):
            with closing(sqlite3.connect(folder / name)) as db:
                db.executescript(block)
        else:
            (folder / name).write_text(block, encoding="utf-8")
    for name, table in re.findall(r"`(\w+\.xlsx)`:\n\n((?:\|.*\n)+)", text):
        book = openpyxl.Workbook()
        for row in table.splitlines()[2:]:
            book.active.append([cell.strip() or None for cell in row.split("|")[2:-1]])
        book.save(folder / name)


def write_files(page, folder):
    for block in blocks(page, "prolog"):
        if name := re.match(r"% (\w+\.plt?)\n", block):
            (folder / name[1]).write_text(block, encoding="utf-8")
    write_data_files(page, folder)
    for block in blocks(page, "gedcom"):
        (folder / re.search(r"1 FILE (\S+)", block)[1]).write_text(block, encoding="utf-8")


def any_line_numbers(output):
    return re.sub(r"(hornbook:\w+\.pl:)\d+", r"\1...", output)


def commands(block):
    return re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)


def assert_shown(output, printed):
    assert doctest.OutputChecker().check_output(any_line_numbers(output), printed, LOOSELY), printed


COMMANDS = [
    pytest.param(page, command, output, id=command)
    for page in PAGES
    for block in blocks(page, "console")
    for command, output in commands(block)
]


@pytest.mark.parametrize(("page", "command", "output"), COMMANDS)
def test_a_command_prints_what_is_shown(shell, tmp_path, page, command, output):
    write_files(page, tmp_path)
    assert_shown(output, shell(command)[1])


def edit(folder, diff):
    heading, *lines = diff.splitlines(keepends=True)
    path = folder / heading.split()[1]
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")


def follow(page, shell, tmp_path):
    text = (ROOT / page).read_text(encoding="utf-8")
    write_data_files(page, tmp_path)
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text):
        if language == "console":
            for command, output in commands(block):
                assert_shown(output, shell(command)[1])
        elif language == "diff":
            edit(tmp_path, block)
        elif language == "prolog":
            name, is_continued = re.match(r"% (\w+\.plt?)(, continued)?\n", block).groups()
            with (tmp_path / name).open("a" if is_continued else "x", encoding="utf-8") as file:
                file.write(block)


@pytest.mark.usefixtures("dot")
def test_the_tutorial_can_be_followed(shell, tmp_path):
    follow("docs/tutorial.md", shell, tmp_path)
    assert "heron" in (tmp_path / "pond.svg").read_text(encoding="utf-8")


def test_an_adviser_can_be_built_by_its_page(shell, tmp_path):
    follow("docs/adviser.md", shell, tmp_path)
    assert "trouble(" in (tmp_path / "advice.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_the_python_examples_print_what_is_shown(shell, tmp_path, page):
    write_files(page, tmp_path)
    examples = any_line_numbers("\n".join(blocks(page, "pycon")))
    (tmp_path / "example.txt").write_text(examples, encoding="utf-8")
    assert shell("python -m doctest -o ELLIPSIS -o NORMALIZE_WHITESPACE example.txt") == (0, "")


def test_the_readme_links_to_every_page_and_to_nothing_else():
    links = re.findall(r"\]\((docs/[^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert set(links) == {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
