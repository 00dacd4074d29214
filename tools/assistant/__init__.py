"""Tools with which the assistant finds its way, remembers and asks."""
