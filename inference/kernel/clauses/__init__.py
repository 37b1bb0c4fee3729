"""The clause store: adding, erasing, indexing and selecting clauses."""
