"""The arithmetic functions, on Python numbers. The kernel does the common cases itself."""

from inference.builtins.arithmetic.evaluation import evaluable, evaluate, evaluate_leaf

__all__ = ["evaluable", "evaluate", "evaluate_leaf"]
