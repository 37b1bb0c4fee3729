"""The options that a chess program can set."""

from collections.abc import Sequence
from dataclasses import dataclass

from chess_expert.errors import quoted
from chess_expert.uci.requests import INTEGER
from kb.errors import HornbookError


@dataclass(frozen=True)
class Option:
    """A `spin` is a whole number, a `check` is 0 or 1, and a `button` has no value."""

    name: str
    kind: str
    default: int = 0
    least: int = 0
    most: int = 0

    def declaration(self) -> str:
        details = {
            "spin": f" default {self.default} min {self.least} max {self.most}",
            "check": f" default {'true' if self.default else 'false'}",
        }
        return f"option name {self.name} type {self.kind}{details.get(self.kind, '')}"

    def read(self, text: str) -> int:
        if self.kind == "button":
            return 0
        if self.kind == "check":
            if text.lower() not in ("true", "false"):
                raise HornbookError(f"{self.name} is true or false, not {quoted(text)}")
            return text.lower() == "true"
        if not INTEGER.fullmatch(text) or not self.least <= int(text) <= self.most:
            raise HornbookError(f"{self.name} is {self.least} to {self.most}, not {quoted(text)}")
        return int(text)


HASH = Option("Hash", "spin", 16, 1, 4096)  # megabytes
CLEAR_HASH = Option("Clear Hash", "button")
THREADS = Option("Threads", "spin", 1, 1, 1)  # many programs set it without asking
MULTI_PV = Option("MultiPV", "spin", 1, 1, 256)
OVERHEAD = Option("Move Overhead", "spin", 30, 0, 5000)  # milliseconds
PONDER = Option("Ponder", "check", False)  # it only tells a program that `go ponder` works
REASONS = Option("Reasons", "check", True)
OPTIONS = (HASH, CLEAR_HASH, THREADS, MULTI_PV, OVERHEAD, PONDER, REASONS)


def read_option(words: Sequence[str]) -> tuple[Option, int]:
    """Return the option that `setoption` names, and its new value."""
    if not words or words[0] != "name":
        raise HornbookError("setoption takes 'name NAME', and then 'value VALUE'")
    end = words.index("value") if "value" in words else len(words)
    name = " ".join(words[1:end])
    for option in OPTIONS:
        if option.name.lower() == name.lower():
            return option, option.read(" ".join(words[end + 1 :]))
    known = ", ".join(option.name for option in OPTIONS)
    raise HornbookError(f"there is no option {quoted(name)}; there are {known}")
