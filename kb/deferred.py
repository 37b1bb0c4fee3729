"""Libraries that are slow to import and seldom needed, each imported when it is first used.

Reach them through this module at the time of the call, as in `deferred.difflib.get_close_matches`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

LIBRARIES = (
    "charset_normalizer",
    "convertdate",
    "csv",
    "difflib",
    "json",
    "olefile",
    "tempfile",
    "xlrd",
)

if TYPE_CHECKING:
    import csv as csv
    import difflib as difflib
    import json as json
    import tempfile as tempfile

    import charset_normalizer as charset_normalizer
    import convertdate as convertdate
    import olefile as olefile
    import xlrd as xlrd
else:

    def __getattr__(name: str) -> object:
        if name not in LIBRARIES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, import_module(name))
