"""The files that `playout new` copies, with the name that it is given in place of `Starter`."""
