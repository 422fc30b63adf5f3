"""How positions, searches and results draw themselves in Jupyter."""
