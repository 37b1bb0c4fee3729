"""A second engine for the Datalog subset, whose joins are pyDatalog's: `--engine pydatalog`."""
