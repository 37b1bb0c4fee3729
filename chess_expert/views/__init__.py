"""Advice and boards as text and as a page."""
