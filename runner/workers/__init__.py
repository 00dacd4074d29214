"""The cron jobs that execute runs, and their threads."""
