"""Where players and matches are kept, and how changes get there."""
