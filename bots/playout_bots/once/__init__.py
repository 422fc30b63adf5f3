"""The kernel of every game that is written once.

The search is compiled one time for them all, and calls each game's rules by their address.
"""
