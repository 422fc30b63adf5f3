"""Monte Carlo tree search, written once for every game."""
