"""A write, from its dry run to its undo."""
