"""Between the history on a server and files on this machine."""
