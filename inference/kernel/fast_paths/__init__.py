"""Compiled fast paths for the commonest modes of builtins that are written in Python.

A fast path works on the cells in the registers, without converting them to Python terms. It returns
1 for success, 0 for failure, or `FastPath.DEFER` to leave the call, and so every error, to the
builtin itself. `registry` lists them.
"""
