"""The cron side: the scheduled actions that execute runs, and their threads."""
