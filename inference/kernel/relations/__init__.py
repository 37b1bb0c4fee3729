"""The bottom-up kernel: it evaluates Datalog rules over packed relations, a set at a time.

`inference/datalog` translates the rules, adds the demand for bound arguments and orders the joins.
"""
