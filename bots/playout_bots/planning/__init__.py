"""The planner: what `mcts` is in a game with one seat.

`simulation` grows a `graph` of positions, whose values `backups` and `sweep` keep up to date. Where
there is no chance, `nrpa` takes every other simulation. `planner` drives them, and `plan` is the
answer for a program. All are compiled once, and reach any game through its `model`.
"""
