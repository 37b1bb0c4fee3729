"""Finding the programs that Hornbook is compared with."""

import shutil
from importlib.util import find_spec

import click


def find_peer(name: str, package: str) -> str:
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    if path is None:
        raise click.ClickException(f"{name} is not installed; Debian calls it {package}")
    return path


def require_module(name: str) -> None:
    if find_spec(name) is None:
        raise click.ClickException(f"{name} is not installed; run `pip install -e '.[bench]'`")
