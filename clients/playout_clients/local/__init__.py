"""The processes that commands start on this machine: servers and bots."""
