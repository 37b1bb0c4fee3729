"""The classic Prolog programs, timed in Hornbook and in `swipl -O`."""

import subprocess
import time
from pathlib import Path

from benchmarks.comparing import Run
from inference import Engine
from kb.reader import Syntax, read_term

FOLDER = Path(__file__).parent
DRIVER = FOLDER / "driver.pl"
PROGRAMS = {path.stem: path for path in sorted((FOLDER / "programs").glob("*.pl"))}
PATIENCE_SECONDS = 300
SWIPL_GOAL = (
    "statistics(process_cputime, Start), {goal}, statistics(process_cputime, End), "
    "Seconds is End - Start, write_canonical([Seconds, Answer])"
)


def in_hornbook(program: Path, goal: str = "benchmark(Answer)", *, explain: bool = False) -> Run:
    """Run `goal` on a new engine, perhaps recording. The time leaves out start-up and loading."""
    engine = Engine(program, DRIVER)
    with engine.query(goal, explain=explain) as query:
        start = time.process_time()
        answer = next(query)
        return Run(answer["Answer"], time.process_time() - start)


def in_swipl(swipl: str, program: Path, goal: str = "benchmark(Answer)") -> Run:
    """Run `goal` in a new SWI-Prolog process, with its arithmetic optimised."""
    options = ["-O", "-f", "none", "-g", SWIPL_GOAL.format(goal=goal), "-t", "halt"]
    output = subprocess.check_output(
        [swipl, *options, program, DRIVER],
        stdin=subprocess.DEVNULL,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    match read_term(output, Syntax()).term:
        case [float(seconds), answer]:
            return Run(answer, seconds)
    raise ValueError(f"swipl printed {output!r}")
