"""A compiler from plain Python to LLVM, for rules that are written once.

Numba takes seconds for a game's rules, and speaks of its own types when it fails. This takes a
fraction of a second, names the user's line, and gives what Python would give or else an error:
indices, ranges, overflow and division are all checked.

`program` compiles each function for the kinds of its arguments. `statements`, `calls` and
`expressions` walk its syntax, and `sequences` and `arithmetic` write instructions into a `frame`.
"""
