"""Unattended agents: their users, tasks, work items and channels."""
