"""Finding likely mistakes in what was written, without running it.

`program` gathers the sentences and the goals that `calls` finds in them. Each pass is a function
from a `Program` to its `Finding`s, and `review` lists the passes.
"""
