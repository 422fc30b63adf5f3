"""The endings of up to four men, solved here, and larger ones from a user's Syzygy files."""
