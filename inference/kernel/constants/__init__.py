"""The integer constants that the kernel switches on.

The build turns each class into a C enum (see `setup.py`), so a member must be an integer literal.
Cython gives all the enums of one module one namespace, so no member's name occurs twice in a file.
They are not IntEnums, which would take a tenth of start-up to make and are slower to read.
"""
