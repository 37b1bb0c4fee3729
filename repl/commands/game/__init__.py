"""The commands for games that are defined by rules."""
