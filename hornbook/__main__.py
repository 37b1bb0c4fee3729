"""`python -m hornbook`, which is the `hornbook` command."""

import sys

from repl.cli import launch

if __name__ == "__main__":
    sys.exit(launch())
