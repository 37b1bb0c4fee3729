"""The loop check, which gives pure recursive rules one meaning whether or not their search ends."""
