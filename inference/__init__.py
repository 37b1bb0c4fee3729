"""What follows from knowledge."""
