"""Hornbook: answers from facts and rules that can always say why."""
