"""The tools that take files in and send them out."""
