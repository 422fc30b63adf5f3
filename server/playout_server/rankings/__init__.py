"""Who is stronger: ratings from rated matches, and the standings of tournaments."""
