"""The `playout` command and the terminal interface."""
