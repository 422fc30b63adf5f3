"""The bot process: takes seats on a server, and plays them with bots."""
