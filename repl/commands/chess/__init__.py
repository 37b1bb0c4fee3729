"""The `hornbook chess` commands."""
