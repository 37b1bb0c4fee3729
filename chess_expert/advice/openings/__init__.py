"""Known openings: the repertoire, a table of names and a Polyglot book. Rules judge their moves."""
