"""Builtins that work on the machine's cells. `builtins/kernel_declarations.py` lists them."""
