"""Bots: the search, its compiled kernels, and the process that takes them to a server."""
