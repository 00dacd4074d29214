"""What several tools share in building their results."""
