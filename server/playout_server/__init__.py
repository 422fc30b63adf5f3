"""The game server: lobby, matches, clocks, store and spectator channels."""
