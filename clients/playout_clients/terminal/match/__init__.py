"""Following and playing a match on a server, apart from how it is shown."""
