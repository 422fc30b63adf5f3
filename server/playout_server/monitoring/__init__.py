"""What an operator sees: Prometheus metrics, and the log of matches."""
