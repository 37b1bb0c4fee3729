"""Knowledge as written: terms, their reader and writer, source files and data formats."""
