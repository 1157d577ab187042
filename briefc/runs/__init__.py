"""A run in progress: how far it has come, what changed since the lock, and what it has earned."""
