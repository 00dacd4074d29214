"""The gate's steps, and attempts to get past them."""
