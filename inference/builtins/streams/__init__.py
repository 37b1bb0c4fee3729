"""The streams that a program reads and writes, and the text that `format/2` puts on them."""
