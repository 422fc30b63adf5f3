"""The messages at `/ws`, each a pydantic model."""
