"""Time Hornbook and its peers in turn, check that their answers agree, and print the ratios."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import click

from benchmarks import datalog, processes, prolog, recursion, scaling, workbooks
from benchmarks.comparing import Comparison, compare, heading
from benchmarks.peers import find_peer, require_module
from inference import COMPILED

STARTS = 4  # times as many runs of a job that is over in a moment


def swipl() -> str:
    return find_peer("swipl", "swi-prolog-nox")


def classic(folder: Path, repeats: int) -> None:
    click.echo(heading("classic, CPU seconds", "swipl -O"))
    ratios = [
        compare(
            name,
            partial(prolog.in_hornbook, path),
            partial(prolog.in_swipl, swipl(), path),
            repeats,
        ).ratio
        for name, path in prolog.PROGRAMS.items()
    ]
    click.echo(f"{'geometric mean':<47}{geometric_mean(ratios):>9.3f}")


def recording(folder: Path, repeats: int) -> None:
    """Time each classic program with its proof recorded: in full, and one round from cold."""
    for title, goal in (("all rounds", "benchmark(Answer)"), ("one round", "once_through(Answer)")):
        click.echo(heading(f"recording, {title}", "plain"))
        for name, path in prolog.PROGRAMS.items():
            plain = partial(prolog.in_hornbook, path, goal)
            compare(name, partial(plain, explain=True), plain, repeats)


def duckdb(folder: Path, repeats: int) -> None:
    require_module("duckdb")
    jobs = {name: job for name, job in datalog.JOBS.items() if job.sql}
    recursion.beside_peer("DuckDB", jobs, folder, repeats)


def nemo(folder: Path, repeats: int) -> None:
    require_module("nmo_python")
    jobs = {name: job for name, job in datalog.JOBS.items() if not job.sql}
    recursion.beside_peer("Nemo", jobs, folder, repeats)


def bound(folder: Path, repeats: int) -> None:
    if checkout := click.get_current_context().params["against"]:
        require_module("duckdb")
        require_module("nmo_python")
        recursion.beside_release(checkout / ".venv/bin/hornbook", datalog.JOBS, folder, repeats)
    else:
        click.echo("\nbound questions are skipped: give --against the checkout of a release")


def datalog_growth(folder: Path, repeats: int) -> None:
    click.echo(scaling.HEADING)
    for row in scaling.datalog_rows(folder, repeats):
        click.echo(row)


def start_up(folder: Path, repeats: int) -> None:
    click.echo(heading("process, CPU seconds", "imports"))
    ours, theirs = (
        partial(processes.whole, command, is_quiet=True)
        for command in (processes.START_UP, processes.IMPORTS)
    )
    ours(), theirs()  # which leaves the compiled modules cached
    compare("query on family", ours, theirs, STARTS * repeats)


def loading(folder: Path, repeats: int) -> None:
    click.echo(heading("process, CPU seconds", "swipl -O"))
    file = str(folder / "rules.pl")
    goal = processes.write_rules(Path(file), processes.RULES)
    ours = partial(processes.whole, [processes.HORNBOOK, "run", file, "-g", goal])
    theirs = partial(processes.whole, [swipl(), "-O", "-f", "none", "-g", goal, "-t", "halt", file])
    compare(f"load {processes.RULES:,} rules", ours, theirs, repeats)


def workbook(folder: Path, repeats: int) -> None:
    click.echo(heading("process, CPU seconds", "openpyxl"))
    compare(f"{workbooks.ROWS:,} rows of .xlsx", *workbooks.jobs(workbooks.write(folder)), repeats)


def growth(folder: Path, repeats: int) -> None:
    click.echo(scaling.HEADING)
    for row in scaling.rows(folder):
        click.echo(row)


def chess_search(folder: Path, repeats: int) -> None:
    from benchmarks.chess_speed import nodes_a_second

    click.echo(heading("microseconds a node", "Stockfish"))
    speeds = [nodes_a_second(find_peer("stockfish", "stockfish")) for _ in range(repeats)]
    ours, theirs = ([1e6 / each for each in side] for side in zip(*speeds, strict=True))
    click.echo(Comparison(ours, theirs).row("chess search"))


PARTS: dict[str, Callable[[Path, int], None]] = {
    part.__name__: part
    for part in (
        classic,
        recording,
        duckdb,
        nemo,
        bound,
        datalog_growth,
        start_up,
        loading,
        workbook,
        growth,
        chess_search,
    )
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--repeats", type=click.IntRange(min=1), default=5, help="Runs of each job [5].")
@click.option(
    "--against",
    envvar="HORNBOOK_RELEASE",
    show_envvar=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="The checkout of a release, built in its .venv, for the part `bound`.",
)
def main(parts: tuple[str, ...], repeats: int, against: Path | None) -> None:
    """Run the given parts, or all. Figures are medians; below 1, Hornbook is the faster."""
    if not COMPILED:
        raise click.ClickException("the kernels are not compiled; run `make build` with a compiler")
    if against and not (against / ".venv/bin/hornbook").exists():
        raise click.ClickException(f"{against} is not built; run `make build` there")
    with tempfile.TemporaryDirectory() as folder:
        for name in parts or PARTS:
            PARTS[name](Path(folder), repeats)


if __name__ == "__main__":
    main()
