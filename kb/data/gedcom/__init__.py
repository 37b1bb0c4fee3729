"""GEDCOM 5.5, 5.5.1 and 7 files, as facts about people and families."""

from kb.data.gedcom.reading import read_gedcom

__all__ = ["read_gedcom"]
