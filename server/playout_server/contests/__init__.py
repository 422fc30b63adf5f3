"""Tournaments that the server runs. All that they are is in the store, so any server can go on."""
