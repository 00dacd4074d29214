"""What `test_upgrade.py` is built from."""
