"""Fail unless each kernel of CHECKOUT imports as a compiled module from inside FOLDER."""

import sys
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

checkout, folder = (Path(argument).resolve() for argument in sys.argv[1:])
kernels = [
    path.relative_to(checkout).with_suffix("").parts
    for package in ("kb", "inference", "chess_expert")
    for path in (checkout / package).rglob("*.pxd")
    if path.with_suffix(".py").exists()
]
names = [".".join(parts) for parts in kernels]
if not names:
    sys.exit(f"there are no kernels in {checkout}")
for name in names:
    file = Path(import_module(name).__file__ or "").resolve()
    if not (file.name.endswith(tuple(EXTENSION_SUFFIXES)) and file.is_relative_to(folder)):
        sys.exit(f"{name} comes from {file}, which is not a compiled module in {folder}")
print(f"{len(names)} kernel modules are compiled in {folder}")
