"""Import GEDCOM 5.5, 5.5.1 and 7 files as facts about people and families.

`facts.read_gedcom` decodes a file (`encodings`), parses its lines (`records`), adds each person's
own facts, and last follows the links between the records (`families`).
"""
