"""What all the formats of tables share, from untyped cells to facts.

A format's reader gives a `Grid` of cells, having found its `header`. A `Table` reads the grid
twice: to decide what each column holds, and then to convert it (`column_types`, with `numbers` and
`dates`). `facts` turns the converted rows into facts, as the `options` of `load_facts` say.
"""
