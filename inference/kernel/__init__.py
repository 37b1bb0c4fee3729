"""The abstract machine that runs Prolog: typed Python over flat arrays, compiled by Cython.

It also runs interpreted, with the same results. Each module's `.pxd` gives the C types of its
functions and classes, and Cython infers the locals. Throughout, `m` is a `Machine` and `db` its
`Database`. Start with `constants/cells.py`, `machine.py` and `instruction_loop.py`.

The kernel imports nothing from the layers above it. It asks them through `host.Host`.
"""
