"""The examples in the manual give what it says they give, and its links lead somewhere.

Each page is followed from the top, in a folder of its own. A code block is one of these:

    console     commands, each after `$ `, with their output
    pycon       a part of the page's doctest, which runs once its commands have
    a file      named by its first line (`% name.pl`, `# name.py`), by a GEDCOM `1 FILE` line, or
                by the end of the line above it, as in "`people.csv`:". `% name.pl, continued`
                adds to one, `sql` builds a database, and a Markdown table a workbook
    diff        an edit of the file that its `--- name` line names
    picture     a diagram, which shows no command
    sh          commands that are not run here, each of a kind in NOT_RUN

In output `...` stands for any text, and neither spacing nor the line numbers of bundled files
have to match.
"""

import doctest
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("docs/**/*.md"))]
NOT_RUN = {
    r"make (run|test)\b": "they set up the checkout and start these tests",
    r"(\.venv/bin/)?pip install ": "it changes the environment; .ci/install checks installing",
    r"dask |hornbook .* --scheduler ": "it needs a cluster, which the tests of jobs start",
    r"python -m benchmarks\b": "a benchmark takes minutes, or a file that is not in the checkout",
    r".*\bbuild/corpus\b": "the fuzzer runs for twenty minutes",
}
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(
    r"(?:`(?P<name>\w+\.\w+)`:\n\n)?^ *```(?P<language>\w*)\n(?P<text>(?s:.*?))^ *```"
    r"|`(?P<workbook>\w+\.xlsx)`:\n\n(?P<table>(?:\|.*\n)+)",
    re.MULTILINE,
)
OWN_NAME = re.compile(r"\A[%#] (\w+\.(?:plt?|py))(?:, continued)?\n|^1 FILE (\S+)", re.MULTILINE)


class Block(NamedTuple):
    language: str
    text: str
    file: str | None


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(text):
    for found in BLOCK.finditer(text):
        if found["workbook"]:
            yield Block("table", found["table"], found["workbook"])
        elif found["language"] in ("console", "pycon", "diff", "sh"):
            yield Block(found["language"], found["text"], None)
        else:
            own = OWN_NAME.search(found["text"])
            yield Block(found["language"], found["text"], own[own.lastindex] if own else found[1])


def commands(text):
    return re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text)


def unchecked(text):
    """Return the first line of each block that is neither run, nor loaded, nor excused."""
    found = list(blocks(text))
    run = [command for block in found for command, _ in commands(block.text)]
    run += re.findall(r"(?m)^>>> (.*)", text)
    run += re.findall(r"(?m)^:- (load_facts.*)", text)
    words = set(re.findall(r"\w+", " ".join(run)))

    def is_checked(block):
        if block.language == "sh":
            lines = block.text.splitlines()
            return all(any(re.match(kind, line) for kind in NOT_RUN) for line in lines)
        if block.language == "picture":
            return True
        if block.file:
            return Path(block.file).stem in words
        start = {"console": "$ ", "pycon": ">>> ", "diff": "--- "}.get(block.language)
        return start is not None and block.text.startswith(start)

    return [block.text.partition("\n")[0] for block in found if not is_checked(block)]


def write(path, block):
    if block.language == "sql":
        with closing(sqlite3.connect(path)) as db:
            db.executescript(block.text)
    elif block.language == "table":
        book = openpyxl.Workbook()
        for row in block.text.splitlines()[2:]:
            book.active.append([cell.strip() or None for cell in row.split("|")[2:-1]])
        book.save(path)
    else:
        is_continued = block.text.startswith(f"% {path.name}, continued\n")
        with path.open("a" if is_continued else "x", encoding="utf-8") as file:
            file.write(block.text)


def edit(folder, diff):
    heading, *lines = diff.splitlines(keepends=True)
    path = folder / heading.split()[1]
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")


def any_line_numbers(output):
    return re.sub(r"(hornbook:\w+\.pl:)\d+", r"\1...", output)


@pytest.mark.parametrize("page", [page for page in PAGES if any(blocks(read(page)))])
def test_a_page_can_be_followed(request, shell, tmp_path, page):
    examples = []
    for block in blocks(read(page)):
        if block.file:
            write(tmp_path / block.file, block)
        elif block.language == "diff":
            edit(tmp_path, block.text)
        elif block.language == "pycon":
            examples.append(any_line_numbers(block.text))
        elif block.language == "console":
            for command, shown in commands(block.text):
                if re.search(r"\.(svg|png)\b|draw .*\.html", command):
                    request.getfixturevalue("dot")
                printed = shell(command)[1]
                fits = doctest.OutputChecker().check_output(
                    any_line_numbers(shown), printed, LOOSELY
                )
                assert fits, f"$ {command}\n{printed}"
                for output in re.findall(r" -o (\S+\.\w+)", command):
                    assert (tmp_path / output).stat().st_size, command
    if examples:
        (tmp_path / "example.txt").write_text("\n".join(examples), encoding="utf-8")
        assert shell("python -m doctest -o ELLIPSIS -o NORMALIZE_WHITESPACE example.txt") == (0, "")


def test_every_block_is_run_or_loaded_or_excused():
    assert {page: lines for page in PAGES if (lines := unchecked(read(page)))} == {}


@pytest.mark.parametrize(
    "block",
    [
        "```\nanything\n```",
        "```python\nprint(1)\n```",
        "```prolog\nnameless.\n```",
        "```prolog\n% unused.pl\n```",
        "```console\nhornbook query true\n```",
        "```sh\nmake test\nhornbook query true\n```",
    ],
)
def test_a_block_that_nothing_checks_is_noticed(block):
    assert unchecked(block)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", read(page))


def links(page):
    """Yield the path and the anchor of each relative link."""
    text = re.sub(r"`[^`]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        yield ((ROOT / page).parent / path if path else ROOT / page).resolve(), anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_leads_to_a_file_and_to_one_heading():
    assert [
        f"{page}: {path.name}#{anchor}"
        for page in PAGES
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchors(path).count(anchor) != 1)
    ] == []


def test_the_readme_links_to_every_page():
    assert {(ROOT / page).resolve() for page in PAGES[1:]} <= dict(links("README.md")).keys()


@pytest.mark.parametrize("page", [page for page in PAGES if "architecture" in page])
def test_every_source_that_the_architecture_names_exists(page):
    folders = ("hornbook", "repl", "chess_expert", "inference", "kb", "rules", "tests", "docs")
    paths = [path for folder in (*folders, "benchmarks") for path in (ROOT / folder).rglob("*")]
    known = [path.as_posix() for path in (*paths, *ROOT.iterdir())]
    named = re.findall(r"`([\w/]+\.(?:py|pl)|\w+/[\w/]*\w)/?`", prose(page))
    missing = {name for name in named if not any(path.endswith(f"/{name}") for path in known)}
    assert {name for name in missing if not re.search(r"^build/|/\d+$", name)} == set()
