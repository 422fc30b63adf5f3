"""The levels of `mcts` below full strength: a small search, and a loose choice among its moves."""
