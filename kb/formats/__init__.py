"""Data formats: importing their files as facts, and exporting relations to them.

Each format has one module or package, which both reads and writes it. The formats that hold tables
share `tables`. Every importer yields `batches`, and every exporter takes `relations`.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from kb.formats.batches import (
        Batch as Batch,
        Declaration as Declaration,
        Facts as Facts,
        Remark as Remark,
    )
    from kb.formats.csv import csv_lines as csv_lines
    from kb.formats.gedcom.dates import date_words as date_words, lifespan as lifespan
    from kb.formats.gedcom.facts import read_gedcom as read_gedcom
    from kb.formats.json import json_objects as json_objects
    from kb.formats.prolog import prolog_lines as prolog_lines
    from kb.formats.relations import (
        Relation as Relation,
        distinct_names as distinct_names,
        inexact_columns as inexact_columns,
        table_names as table_names,
    )
    from kb.formats.sqlite import check_database as check_database, write_database as write_database
    from kb.formats.tables.facts import predicate_names as predicate_names, read_facts as read_facts
    from kb.formats.tables.options import (
        BadOption as BadOption,
        Options as Options,
        read_options as read_options,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "kb.formats.batches": "Batch Declaration Facts Remark",
            "kb.formats.csv": "csv_lines",
            "kb.formats.gedcom.dates": "date_words lifespan",
            "kb.formats.gedcom.facts": "read_gedcom",
            "kb.formats.json": "json_objects",
            "kb.formats.prolog": "prolog_lines",
            "kb.formats.relations": "Relation distinct_names inexact_columns table_names",
            "kb.formats.sqlite": "check_database write_database",
            "kb.formats.tables.facts": "predicate_names read_facts",
            "kb.formats.tables.options": "BadOption Options read_options",
        },
    )
