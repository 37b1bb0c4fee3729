"""The Universal Chess Interface (UCI), by which a chess program uses Hornbook as its engine."""
