"""The examples in the manual give what it says they give.

In a page, a `prolog` block that starts with `% name.pl` is a file, a `console` block holds
commands with their output, and a `pycon` block is a doctest. `...` stands for any text, and
neither spacing nor the line numbers of bundled files have to match.
"""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    "docs/checks.md",
    "docs/commands.md",
    "docs/family.md",
    "docs/language.md",
    "docs/pictures.md",
    "docs/explanations.md",
]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def any_line_numbers(output):
    return re.sub(r"(hornbook:\w+\.pl:)\d+", r"\1...", output)


COMMANDS = [
    pytest.param(page, command, output, id=command)
    for page in PAGES
    for block in blocks(page, "console")
    for command, output in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)
]


@pytest.mark.parametrize(("page", "command", "output"), COMMANDS)
def test_a_command_prints_what_is_shown(shell, tmp_path, page, command, output):
    for block in blocks(page, "prolog"):
        if name := re.match(r"% (\w+\.pl)\n", block):
            (tmp_path / name[1]).write_text(block, encoding="utf-8")
    _, printed = shell(command)
    assert doctest.OutputChecker().check_output(any_line_numbers(output), printed, LOOSELY), printed


def test_the_python_example_prints_what_is_shown(shell, tmp_path):
    (example,) = blocks("README.md", "pycon")
    (tmp_path / "example.txt").write_text(any_line_numbers(example), encoding="utf-8")
    assert shell("python -m doctest -o ELLIPSIS -o NORMALIZE_WHITESPACE example.txt") == (0, "")


def test_the_readme_links_to_every_page_and_to_nothing_else():
    links = re.findall(r"\]\((docs/[^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert set(links) == {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
