"""The inference machine: typed Python over flat arrays, compiled by Cython where it can be.

Each module's `.pxd` gives the C types of its functions and classes, and Cython infers the locals.
Throughout, `m` is a `Machine` and `db` its `Database`.
"""
