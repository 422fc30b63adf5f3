"""What the staff can do. Each act goes into their log."""
