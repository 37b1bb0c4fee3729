"""The predicates by which a rule file adds to the chess expert, with their arities."""

HOOKS = {"suggest": 5, "caution": 4, "explain": 5, "criticise": 5}
