"""Comparisons of Hornbook with its peers. Run them with `make bench`."""
