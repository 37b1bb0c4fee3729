"""Laying a graph out with Graphviz's `dot` program."""

import shutil
import subprocess

from inference.explain.views.graph import MOST_ARROWS, Graph
from kb.errors import HornbookError

LAYOUT_SECONDS = 60.0
PNG_OPTIONS = ("-Gdpi=144", "-Gsize=80,80")  # inches; without a bound it can take gigabytes


def find_dot(form: str) -> str:
    """Return the path of `dot`, or say how to get a format without it."""
    path = shutil.which("dot")
    if path is None:
        raise HornbookError(
            f"this {form.upper()} needs Graphviz, and its `dot` program is not on the PATH\n"
            "Install it (apt install graphviz, brew install graphviz), or use --format dot."
        )
    return path


def render(graph: Graph, form: str, seconds: float | None, remedy: str) -> bytes:
    """Return a graph as `svg`, `png` or `pdf`. `remedy` says how to ask for a smaller one."""
    if len(graph.arrows) > MOST_ARROWS:
        raise HornbookError(f"over {MOST_ARROWS:,} arrows are too many for a picture; {remedy}")
    command = [find_dot(form), f"-T{form}", *(PNG_OPTIONS if form == "png" else ())]
    seconds = min(seconds or LAYOUT_SECONDS, 1e6)  # the system cannot wait much longer
    try:
        done = subprocess.run(
            command, input=graph.to_dot().encode(), capture_output=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise HornbookError(
            f"Graphviz had not laid the picture out after {seconds:g} s; "
            f"allow more with --timeout, or {remedy}"
        ) from None
    if done.returncode or not done.stdout:
        cause = done.stderr.decode(errors="replace").strip()[:500] or f"status {done.returncode}"
        raise HornbookError(f"Graphviz could not draw the picture: {cause}")
    return done.stdout
