"""Plumbing that every layer uses: files, encodings, lazy imports and small pieces of English."""
