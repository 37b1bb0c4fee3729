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
    "pickle",
    "random",
    "tempfile",
    "xlrd",
)
BABEL = {
    "babel": "Locale UnknownLocaleError",
    "babel.dates": "format_date",
    "babel.lists": "format_list",
    "babel.numbers": "format_currency format_decimal list_currencies",
}

if TYPE_CHECKING:
    import csv as csv
    import difflib as difflib
    import json as json
    import pickle as pickle
    import random as random
    import tempfile as tempfile

    import charset_normalizer as charset_normalizer
    import convertdate as convertdate
    import olefile as olefile
    import xlrd as xlrd
    from babel import Locale as Locale, UnknownLocaleError as UnknownLocaleError
    from babel.dates import format_date as format_date
    from babel.lists import format_list as format_list
    from babel.numbers import (
        format_currency as format_currency,
        format_decimal as format_decimal,
        list_currencies as list_currencies,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__, {name: name for name in LIBRARIES} | BABEL
    )
