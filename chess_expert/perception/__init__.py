"""The facts of a position, as predicates that the rules call. Nothing here judges a move."""
