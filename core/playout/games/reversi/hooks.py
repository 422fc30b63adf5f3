"""The levels."""

from playout.hooks import Hooks

HOOKS = Hooks(gives_way=True)
