"""Tools that read and change business records."""
