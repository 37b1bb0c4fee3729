"""Explanations and graphs as text, pictures and pages."""
