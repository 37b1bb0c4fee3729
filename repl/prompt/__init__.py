"""The REPL.

`terminal` or `pipe` gathers lines, `entries` cuts them into questions and commands, `commands`
holds the `:` commands, and `session` is what they all act on.
"""
