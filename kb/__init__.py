"""Knowledge as written: terms, the reader and the writer."""
