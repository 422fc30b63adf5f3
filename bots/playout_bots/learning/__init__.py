"""Learning a game that is written once, from nothing, by Gumbel AlphaZero.

A *generation* plays games (`self_play`), keeps them (`replay`) and fits the net to them (`fit`).
`run` repeats that in a folder, and `progress` says how far it has come.
"""
