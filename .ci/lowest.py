"""Print, for pip, the lowest version of each dependency that a pyproject.toml allows."""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

settings = tomllib.loads(Path(sys.argv[1]).read_text())
project = settings["project"]
extras = [
    each for name, each in project["optional-dependencies"].items() if name not in ("bench", "dev")
]
for group in (settings["build-system"]["requires"], project["dependencies"], *extras):
    for requirement in map(Requirement, group):
        bounds = [each.version for each in requirement.specifier if each.operator == ">="]
        if not bounds:
            sys.exit(f"{requirement} has no lower bound")
        print(f"{requirement.name}=={bounds[0]}")
