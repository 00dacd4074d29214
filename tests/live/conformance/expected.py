"""What may fail, by side and reason. Each pattern is `scenario:check`, with wildcards, and must match a failure."""

EXPECTED = {"server": {}, "client": {}}
