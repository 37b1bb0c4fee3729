"""Find likely mistakes in a program without running it.

`parsed_program` holds the clauses as they were written, and `passes` look through them. Some passes
run on every load (`load_warnings`), and all of them for `hornbook check` (`checker`). Apart from
these, `near_misses` refuses a table's cell that almost equals a value it is compared with.
"""
