"""Libraries that are slow to import and seldom needed, each imported when it is first used.

Reach them through this module at the time of the call, as in `deferred.difflib.get_close_matches`.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

LIBRARIES = (
    "charset_normalizer",
    "convertdate",
    "csv",
    "difflib",
    "json",
    "olefile",
    "random",
    "tempfile",
    "xlrd",
)

if TYPE_CHECKING:
    import csv as csv
    import difflib as difflib
    import json as json
    import random as random
    import tempfile as tempfile

    import charset_normalizer as charset_normalizer
    import convertdate as convertdate
    import olefile as olefile
    import xlrd as xlrd
else:
    __getattr__, __dir__, __all__ = lazy_exports(__name__, {name: name for name in LIBRARIES})
