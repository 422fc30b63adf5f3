"""The same clients as plain lines, for pipes, scripts and screen readers."""
