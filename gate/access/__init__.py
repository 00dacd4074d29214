"""What a caller may read."""
