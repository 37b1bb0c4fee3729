"""Proofs as data, and their views."""
