"""From what a model typed to values that the ORM takes."""
