"""The arithmetic functions, on Python numbers. The kernel does the common cases itself."""
