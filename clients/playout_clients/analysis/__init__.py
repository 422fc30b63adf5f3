"""Searches that run in this process: of one position, or of whole games."""
