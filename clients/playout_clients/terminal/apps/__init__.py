"""The full-screen apps."""
