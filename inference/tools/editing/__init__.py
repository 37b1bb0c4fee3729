"""Change a loaded program clause by clause, and save the changes.

`workspace` tracks what was told, asserted and forgotten, and `settings` the flags, operators and
global variables. `saving` decides what goes into a file, and `saved_file` edits that file's text.
"""
