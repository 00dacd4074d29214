"""A write from request to result: what is asked, what it really does, and whether that may stand."""
