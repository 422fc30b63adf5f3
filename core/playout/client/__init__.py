"""The client end of the protocol, shared by bots, commands and the terminal interface."""
