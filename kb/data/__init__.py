"""Importers, which turn data files into rows of terms."""
