"""Importers, which turn data files into rows of terms.

A reader (`delimited`, `spreadsheet`, `records`, `database`) gives a `Grid` of cells. A first pass
over it (`survey`) decides what each column holds, and a second (`table`) converts it.
"""
