"""The builtins that work directly on the machine. `inference.builtins.primitives` declares them."""
