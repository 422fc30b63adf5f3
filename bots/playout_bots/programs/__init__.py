"""Bots in processes of their own, which speak JSON lines: `exec:`, and a contest's entrants."""
