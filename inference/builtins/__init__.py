"""The predicates that are written in Python or in the kernel. `table` declares them."""
