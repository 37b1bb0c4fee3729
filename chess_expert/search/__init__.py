"""The chess engine: a bitboard position, its evaluation, and an alpha-beta search.

A module with a .pxd beside it is compiled, and works with integers for squares, pieces and moves.
The others give it an interface in python-chess's terms: start with `iterative_deepening`.
"""
