"""Writers, which turn the answers of predicates into files that other programs open."""
