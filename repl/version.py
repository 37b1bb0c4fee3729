"""Which Hornbook this is."""

from importlib import metadata

import inference


def version() -> str:
    """Return the name and version of the program, and the form in which its kernels run."""
    form = "compiled" if inference.COMPILED else "interpreted"
    return f"hornbook {metadata.version('hornbook')} ({form})"
