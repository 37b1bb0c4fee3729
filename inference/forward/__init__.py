"""Forward rules: `Conditions ==> Conclusions`.

A rule is stored as a fact of `==>/2`. `rules` takes it apart, `dependencies` finds the facts that
each condition reads, `strata` orders the rules, and `triggers` turns them into clauses for
`rules/library/forward.pl` to run. `chainer` keeps all this up to date.
"""
