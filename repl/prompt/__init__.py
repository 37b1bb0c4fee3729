"""The REPL.

`terminal` or `pipe` gathers lines, and `entries` cuts them into questions and commands. `commands`
puts the `:` commands in the `registry`, `habits` takes what is typed as at a Prolog prompt, and
`session` is what they all act on.
"""
