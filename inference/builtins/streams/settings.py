"""What `open/4` and `set_stream/2` can change about a stream."""

from collections.abc import Callable
from functools import partial

from inference.builtins.streams.base import CODECS, Stream
from inference.builtins.streams.options import need_choice
from kb.terms import Term

# In the order in which they apply, since a type brings an encoding with it.
SETTINGS = {
    "type": ("text", "binary"),
    "encoding": (*CODECS, "default"),
    "eof_action": ("eof_code", "error", "reset"),
    "newline": ("posix", "dos", "detect"),
    "buffer": ("full", "line", "false"),
}
OTHER_NAMES = {"UTF-8": "utf8", "utf-8": "utf8", "ISO-8859-1": "iso_latin_1"}


def setting(name: str, value: Term) -> Callable[[Stream], None]:
    """Check the value of one of `SETTINGS`, and return what applies it to a stream."""
    if name == "encoding" and isinstance(value, str):
        value = OTHER_NAMES.get(value, value)
    return partial(_apply, name, need_choice(value, name, SETTINGS[name]))


def _apply(name: str, value: str, stream: Stream) -> None:
    if name == "type":
        if stream.binary != (value == "binary"):
            stream.binary = not stream.binary
            stream.encoding = "octet" if stream.binary else "utf8"
    elif value != "default":
        setattr(stream, name, value)
